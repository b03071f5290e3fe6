/* Passes a seccomp listener from a child, which loses it at exec, to the supervisor. */
#include "supervisor.h"
#include <sys/socket.h>

static int receiving_end = -1, sending_end = -1;

typedef union {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(sizeof(int))];
} Control;

/* The filter lets a solution send on this one descriptor, so its number is one that a solution can never hold. */
void open_listener_channel(void) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends)) return;
  receiving_end = ends[0];
  sending_end = fcntl(ends[1], F_DUPFD_CLOEXEC, SOLUTION_DESCRIPTORS + MAX_LIBRARY_DESCRIPTORS);
  close(ends[1]);
}

int listener_channel(void) { return sending_end; }

void send_listener(int listener) {
  Control control = {.header = {.cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  memcpy(CMSG_DATA(&control.header), &listener, sizeof listener);
  struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
  sendmsg(sending_end, &message, 0);
}

/* -1 if none was sent. */
int receive_listener(void) {
  Control control;
  struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
  int listener = -1;
  if (!recvmsg(receiving_end, &message, MSG_CMSG_CLOEXEC) && CMSG_FIRSTHDR(&message))
    memcpy(&listener, CMSG_DATA(&control.header), sizeof listener);
  return listener;
}
