/** Stands for storage/install.ts in an exported validator, which has no installed packages and so carries this one. */
import * as re2js from 're2js';

export const requireInstalled = (_name: 're2js'): typeof re2js => re2js;
