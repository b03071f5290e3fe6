import type { VNode } from 'preact';
import { highlighter } from '../../components/highlight.ts';
import { Source } from '../../components/source.tsx';
import { Button } from '../actions.tsx';
import { addressOf, type PageProps, when } from '../page.ts';
import { Draft, keyFor } from './drafts.ts';
import { useSubmission } from './follow.ts';
import { Status } from './result.tsx';
import type { SubmissionView } from './shapes.ts';
import { keep } from './storage.ts';

export function SubmissionPage({ user, id }: PageProps): VNode {
  const following = useSubmission(id);
  const view = following.data;
  const edit = ({ problem, language, files }: SubmissionView): void => {
    new Draft(user.name, problem, language, [{ name: files[0].name, text: '' }]).replace(files);
    keep(keyFor('language', problem), language);
    location.hash = addressOf('problem', problem);
  };
  return (
    <>
      <h1>
        {view?.trial ? 'Trial run' : 'Submission'} #{id}{' '}
        {view && (
          <small>
            {view.user} ·{' '}
            {view.problemOpen ? <a href={addressOf('problem', view.problem)}>{view.problem}</a> : view.problem} ·{' '}
            {when(view.receivedAt)}
          </small>
        )}
      </h1>
      <div class="columns">
        <section id="result" class="card">
          <Status following={following} user={user} />
        </section>
        {view && (
          <section class="card">
            {view.problemOpen && (
              <div class="filters">
                <Button action={() => edit(view)}>Open in the editor</Button>
                <small>Your present draft is kept under “Earlier drafts”.</small>
              </div>
            )}
            {view.files.map((file) => (
              <Source file={file} highlight={highlighter(view.language)} />
            ))}
          </section>
        )}
      </div>
    </>
  );
}
