#include "tuner/worker/message.h"

#include "base/numbers.h"
#include "runtime/core/options.h"
#include "tuner/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

void message_add(Text *message, const void *bytes, size_t count) {
  text_append(message, &count, sizeof count);
  if (count > 0) {
    text_append(message, bytes, count);
  }
}

/* The next part, in place, or NULL if it is empty. */
static char *next_part(Reader *reader, size_t *count) {
  *count = 0;
  if (reader->text.length - reader->offset < sizeof *count) {
    return NULL;
  }
  memcpy(count, reader->text.data + reader->offset, sizeof *count);
  size_t start = reader->offset + sizeof *count;
  *count = min_u64(*count, reader->text.length - start);
  reader->offset = start + *count;
  return *count > 0 ? reader->text.data + start : NULL;
}

void message_take(Reader *reader, void *bytes, size_t count) {
  size_t length = 0;
  const char *part = next_part(reader, &length);
  memset(bytes, 0, count);
  if (part != NULL) {
    memcpy(bytes, part, min_u64(length, count));
  }
}

void message_add_image(Text *message, const Image *image) {
  message_add(message, &image->entries, sizeof image->entries);
  message_add(message, image->code.data, image->code.length);
}

void message_take_image(Reader *reader, Image *image) {
  *image = (Image){0};
  message_take(reader, &image->entries, sizeof image->entries);
  image->code.data = next_part(reader, &image->code.length);
}

static bool is_pointer(const Option *option) {
  return option->kind == OPTION_TEXT || option->kind == OPTION_BYTES;
}

static size_t pointed_bytes(const Option *option, const void *const *member) {
  if (*member == NULL) {
    return 0;
  }
  return option->kind == OPTION_TEXT ? strlen(*member) + 1 : *(const uint64_t *)(member + 1);
}

void message_add_request(Text *message, const Request *request) {
  const char *definition = request->operation->definition;
  message_add(message, request->operation->name, strlen(request->operation->name) + 1);
  message_add(message, definition, definition != NULL ? strlen(definition) + 1 : 0);
  message_add(message, &request->options, sizeof request->options);
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (is_pointer(&OPTIONS[i])) {
      const void *const *member = option_member(&OPTIONS[i], &request->options);
      message_add(message, *member, pointed_bytes(&OPTIONS[i], member));
    }
  }
}

gft_status message_take_request(Reader *reader, OwnKernel **kernels, Request **request,
                                gft_error *error) {
  size_t length = 0;
  const Operation *operation = NULL;
  const char *name = next_part(reader, &length);
  const char *definition = next_part(reader, &length);
  TRY(definition != NULL ? own_kernel_define(kernels, definition, &operation, error)
                         : operation_find(&operation, name, error));
  gft_plan_options options;
  message_take(reader, &options, sizeof options);
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    if (is_pointer(&OPTIONS[i])) {
      *(const void **)option_member(&OPTIONS[i], &options) = next_part(reader, &length);
    }
  }
  return request_create(request, operation, &options, error);
}

/* This counts its polls and reads no clock, so that a tune which was suspended blames no kernel. */
static Delivery await_socket(int socket, short event, double timeout) {
  const int milliseconds = 100;
  struct pollfd watch = {.fd = socket, .events = event};
  for (uint64_t polls = 0; (double)polls * milliseconds < 1000 * timeout; polls++) {
    if (poll(&watch, 1, milliseconds) > 0) {
      return DELIVERY_DONE;
    }
    if (interrupted()) {
      return DELIVERY_CLOSED;
    }
  }
  return DELIVERY_LATE;
}

static Delivery transfer(int socket, short direction, char *bytes, size_t count, double timeout) {
  while (count > 0) {
    Delivery delivery = await_socket(socket, direction, timeout);
    if (delivery != DELIVERY_DONE) {
      return delivery;
    }
    ssize_t moved = direction == POLLIN ? recv(socket, bytes, count, MSG_DONTWAIT)
                                        : send(socket, bytes, count, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved > 0) {
      bytes += moved;
      count -= (size_t)moved;
    } else if (moved == 0 || (errno != EAGAIN && errno != EINTR)) {
      return DELIVERY_CLOSED;
    }
  }
  return DELIVERY_DONE;
}

Delivery message_send(int socket, const Text *message, double timeout) {
  size_t length = message->length;
  Delivery delivery = transfer(socket, POLLOUT, (char *)&length, sizeof length, timeout);
  return delivery != DELIVERY_DONE ? delivery
                                   : transfer(socket, POLLOUT, message->data, length, timeout);
}

Delivery message_receive(int socket, Reader *reader, double timeout) {
  text_free(&reader->text);
  reader->offset = 0;
  size_t length = 0;
  Delivery delivery = transfer(socket, POLLIN, (char *)&length, sizeof length, timeout);
  while (delivery == DELIVERY_DONE && reader->text.length < length) {
    char piece[1 << 16];
    size_t count = min_u64(sizeof piece, length - reader->text.length);
    delivery = transfer(socket, POLLIN, piece, count, timeout);
    text_append(&reader->text, piece, count);
    delivery = reader->text.failed ? DELIVERY_CLOSED : delivery;
  }
  return delivery;
}
