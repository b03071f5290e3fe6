#!/usr/bin/env node
// An old Node cannot even parse the rest, so this file keeps to what every Node can.
const version = process.versions.node.split('.').map(Number);
if (version[0] < 20 || (version[0] === 20 && version[1] < 19)) {
  console.error(
    `error: Umpire needs Node 20.19 or later, and this is ${process.version}; install a newer one from https://nodejs.org`,
  );
  process.exit(3);
}
require('../dist/launch.cjs');
