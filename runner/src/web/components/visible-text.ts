/** Has every element spell out the characters of users' text that could hide or reorder what stands around them. */
import { type ComponentChildren, options } from 'preact';
import { visible } from '../../reporters/text.ts';

function spelled(children: ComponentChildren): ComponentChildren {
  return typeof children === 'string' ? visible(children) : Array.isArray(children) ? children.map(spelled) : children;
}

const next = options.vnode;
options.vnode = (vnode) => {
  if (vnode.props.children !== undefined && vnode.type !== 'textarea')
    vnode.props.children = spelled(vnode.props.children);
  next?.(vnode);
};
