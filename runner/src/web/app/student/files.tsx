/** The editor with a tab for each file, and the ways to add, rename, remove and restore files. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.ts';
import { faultOfNames, MAX_FILES, MAX_TEXT_BYTES } from '../../../model/file-names.ts';
import type { SourceFile } from '../../../model/submission.ts';
import { counted, formatBytes } from '../../../model/units.ts';
import { Button, Form } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { base64Of, download, saveFile } from '../files.ts';
import { attempt, notify } from '../notice.tsx';
import { when } from '../page.ts';
import { type DraftInUse, hasUnsavedDrafts } from './drafts.ts';
import { Editor } from './editor.tsx';
import type { LanguageView, ProblemView } from './shapes.ts';

const KEPT = 'What you had is under “Earlier drafts”.';

function checked(files: SourceFile[]): SourceFile[] {
  if (files.length > MAX_FILES) throw new Error(`a solution may have at most ${MAX_FILES} files`);
  const fault = faultOfNames(files.map(({ name }) => name));
  if (fault) throw new Error(fault);
  return files;
}

async function readUpload(file: File): Promise<SourceFile> {
  try {
    if (file.size > MAX_TEXT_BYTES) throw new Error(`a solution may have at most ${formatBytes(MAX_TEXT_BYTES)}`);
    const { text } = await dataOf(api.POST('/api/texts', { body: { bytes: await base64Of(file) } }));
    return { name: file.name.normalize(), text };
  } catch (error) {
    throw new Error(`Nothing was uploaded, because of ${file.name}: ${messageOf(error)}`);
  }
}

function EarlierDrafts({ draft }: { draft: DraftInUse }): VNode | null {
  const restore = (files: SourceFile[]): void => {
    draft.replace(files);
    notify(`The draft is back. ${KEPT}`);
  };
  return draft.earlier.length === 0 ? null : (
    <details class="earlier">
      <summary>Earlier drafts ({draft.earlier.length})</summary>
      {draft.earlier.map(({ time, files }) => (
        <p class="filters">
          <Button action={() => restore(files)}>Restore</Button>
          {when(time)}
          <small>
            {files.map(({ name, text }) => `${name}, ${counted(text.trimEnd().split('\n').length, 'line')}`).join('; ')}
          </small>
        </p>
      ))}
    </details>
  );
}

interface FilesProps {
  problem: ProblemView;
  language: LanguageView;
  draft: DraftInUse;
}

export function Files({ problem, language, draft }: FilesProps): VNode {
  const [chosen, choose] = useState('');
  const [naming, setNaming] = useState<'new' | 'rename'>();
  const { files } = draft;
  const providedFiles = language.provided.map(({ name, path }) => ({
    ...problem.provided.find((file) => file.path === path),
    name,
    path,
  }));
  // No file of the student's has a name that starts with a slash.
  const provided = providedFiles.find(({ name }) => `/${name}` === chosen);
  const own = files.find(({ name }) => name === chosen) ?? files[0];
  const changed = (change: Partial<SourceFile>): SourceFile[] =>
    draft.files.map((file) => (file.name === own.name ? { ...file, ...change } : file));
  const saveName = (fields: FormData): void => {
    const name = `${fields.get('name')}`.trim().normalize();
    draft.edit(checked(naming === 'new' ? [...files, { name, text: '' }] : changed({ name })));
    choose(name);
    setNaming(undefined);
  };
  const upload = async (input: HTMLInputElement): Promise<void> => {
    const picked = [...(input.files ?? [])];
    input.value = '';
    if (picked.length === 0) return;
    checked(picked.map(({ name }) => ({ name: name.normalize(), text: '' })));
    const added = await Promise.all(picked.map(readUpload));
    // A starter file that nobody has touched would compete with the upload to be the program.
    const isLeft = ({ name, text }: SourceFile): boolean =>
      !added.some((file) => file.name.toLowerCase() === name.toLowerCase()) &&
      text !== '' &&
      !(language.files.length === 1 && text === language.files[0].text);
    draft.replace(checked([...draft.files.filter(isLeft), ...added]));
    choose(added[0].name);
  };
  const replace = (others: SourceFile[], said: string): void => {
    draft.replace(others);
    notify(draft.files === files ? said : `${said} ${KEPT}`);
  };
  const tab = (name: string, value: string, isCurrent: boolean, note = ''): VNode => (
    <button type="button" key={value} aria-pressed={isCurrent} onClick={() => choose(value)}>
      {name}
      {note && <small> {note}</small>}
    </button>
  );
  const isOverridden = !provided && providedFiles.some(({ name }) => name.toLowerCase() === own.name.toLowerCase());
  return (
    <>
      <fieldset class="file-tabs" aria-label="Files">
        {files.map(({ name }) => tab(name, name, !provided && name === own.name))}
        {providedFiles.map(({ name }) => tab(name, `/${name}`, name === provided?.name, 'provided'))}
      </fieldset>
      {provided ? (
        <Editor
          language={language.id}
          file={{
            name: provided.name,
            text: provided.text ?? 'This file is too large to show, or is not text. Download it.',
          }}
        />
      ) : (
        <Editor language={language.id} file={own} onChange={(text) => draft.edit(changed({ text }))} />
      )}
      {hasUnsavedDrafts() && (
        <p class="hint" role="alert">
          This browser’s storage is full or turned off, so your drafts last only while this tab is open. Submit or
          download your code before you close it.
        </p>
      )}
      {isOverridden && <p class="hint">The provided {own.name} is used in place of yours.</p>}
      <div class="filters file-actions">
        {provided ? (
          <>
            <Button
              action={() =>
                download(
                  api.GET('/api/problems/{id}/provided/{name}', {
                    params: { path: { id: problem.id, name: provided.path } },
                    parseAs: 'blob',
                  }),
                )
              }
            >
              Download
            </Button>
            <small>This file is added to your solution. You cannot change it.</small>
          </>
        ) : (
          <>
            <Button action={() => setNaming('new')}>New file</Button>
            <label class="upload">
              Upload files
              <input type="file" multiple onChange={({ currentTarget }) => attempt(() => upload(currentTarget))} />
            </label>
            <Button action={() => setNaming('rename')}>Rename</Button>
            <Button
              disabled={files.length < 2}
              action={() =>
                replace(
                  files.filter((file) => file !== own),
                  `The file ${own.name} is removed.`,
                )
              }
            >
              Remove
            </Button>
            <Button action={() => saveFile(own.name, new Blob([own.text]))}>Download</Button>
            <Button action={() => replace(language.files, 'This is the starter code.')}>Starter code</Button>
          </>
        )}
      </div>
      {naming && !provided && (
        <Form key={naming + own.name} class="filters" action={saveName}>
          <label>
            File name{' '}
            <input
              name="name"
              defaultValue={naming === 'new' ? '' : own.name}
              ref={focusOnce}
              autocapitalize="none"
              required
            />
          </label>
          <button type="submit">{naming === 'new' ? 'Add the file' : 'Rename the file'}</button>
          <Button action={() => setNaming(undefined)}>Cancel</Button>
        </Form>
      )}
      <EarlierDrafts draft={draft} />
    </>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}
