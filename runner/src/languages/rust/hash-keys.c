/* Rust's standard library draws the keys of its hash tables from this call, and lets a program supply its own. With
   fixed keys, a HashMap has the same order in every run. */
long getrandom(void *buffer, unsigned long size, unsigned flags) {
  (void)flags;
  for (unsigned long at = 0; at < size; at++) ((unsigned char *)buffer)[at] = 157 * at + 59;
  return size;
}
