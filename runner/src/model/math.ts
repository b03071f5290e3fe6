/** Mathematics at the start of some Markdown: set apart, or in the line. */
export const MATH = /^(?:\$\$([\s\S]+?)\$\$|\$(?!\s)([^$]+?)(?<!\s)\$(?!\d))/;
