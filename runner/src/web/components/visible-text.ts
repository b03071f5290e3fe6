/** Has every element spell out the characters of users' text that could hide or reorder what stands around them. */
import { type ComponentChildren, options } from 'preact';
import { visible } from '../../reporters/text.ts';

const SHOWN_ATTRIBUTES = ['title', 'aria-label'];

function spelled(children: ComponentChildren): ComponentChildren {
  return typeof children === 'string' ? visible(children) : Array.isArray(children) ? children.map(spelled) : children;
}

const next = options.vnode;
options.vnode = (vnode) => {
  if (vnode.props.children !== undefined && vnode.type !== 'textarea')
    vnode.props.children = spelled(vnode.props.children);
  const props = vnode.props as Record<string, unknown>;
  if (typeof vnode.type === 'string')
    for (const name of SHOWN_ATTRIBUTES) if (typeof props[name] === 'string') props[name] = visible(props[name]);
  next?.(vnode);
};
