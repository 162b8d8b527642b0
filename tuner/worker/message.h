/* What the tuner and its worker say to each other. Both are the same binary, so structs travel as
 * their bytes. A message is its length and then its parts, each with a length of its own. */
#ifndef TUNER_WORKER_MESSAGE_H
#define TUNER_WORKER_MESSAGE_H

#include "runtime/ops/own/own.h"

enum {
  MAX_FINALISTS = 16
};

/* An order goes on with `count` entrants, each a Result and an image. The answer is a gft_error and
 * the same Results, filled in. */
typedef enum OrderKind {
  ORDER_CASE,  /* it has no entrant; the request and the meter's image follow it */
  ORDER_PLAIN, /* verify the entrant, and keep its outputs to compare the others with */
  ORDER_TRIAL, /* verify the entrant, then time it unless it is slower than `seconds` */
  ORDER_FINAL  /* compare the entrants for `seconds` */
} OrderKind;

typedef struct Order {
  OrderKind kind;
  uint32_t count;
  double seconds;
} Order;

/* A received message, read from front to back. Reading past its end gives zeros. */
typedef struct Reader {
  Text text;
  size_t offset;
} Reader;

void message_add(Text *message, const void *bytes, size_t count);
void message_add_image(Text *message, const Image *image);
void message_add_request(Text *message, const Request *request);

void message_take(Reader *reader, void *bytes, size_t count);

/* The image's code stays in the reader, and is not to be released. */
void message_take_image(Reader *reader, Image *image);

/* A user's own kernel joins the list `kernels`. */
gft_status message_take_request(Reader *reader, OwnKernel **kernels, Request **request,
                                gft_error *error);

typedef enum Delivery {
  DELIVERY_DONE,
  DELIVERY_CLOSED, /* the other side is gone, or the user interrupted */
  DELIVERY_LATE
} Delivery;

/* `timeout` is the seconds that the other side may stay silent, and may be infinite. */
Delivery message_send(int socket, const Text *message, double timeout);
Delivery message_receive(int socket, Reader *reader, double timeout);

#endif
