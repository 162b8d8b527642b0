/* `gftune worker`: runs candidates for a tuner, whose orders arrive on standard input. */
#include "runtime/core/verify.h"
#include "tuner/command.h"
#include "tuner/measure/rig.h"
#include "tuner/worker/message.h"

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char PLAIN[] = "the plain variant";

typedef struct Server {
  gft_context *context;
  Meter meter;

  Request *request;
  Rig rig;
  Expectation *references;
  Fingerprint plain;

  Order order;
  Result results[MAX_FINALISTS];
  Image images[MAX_FINALISTS];
  gft_plan *plans[MAX_FINALISTS];
} Server;

static gft_status load_plans(Server *server, gft_error *error) {
  for (size_t i = 0; i < server->order.count; i++) {
    TRY(plan_load(&server->plans[i], server->context, server->request, server->results[i].variant,
                  &server->images[i], error));
  }
  return GFT_OK;
}

static void free_plans(Server *server) {
  for (size_t i = 0; i < MAX_FINALISTS; i++) {
    gft_plan_free(server->plans[i]);
    server->plans[i] = NULL;
  }
}

static void end_case(Server *server) {
  rig_close(&server->rig);
  verify_free_cache(server->references);
  server->references = NULL;
  request_free(server->request);
  server->request = NULL;
}

static gft_status begin_case(Server *server, Reader *reader, gft_error *error) {
  end_case(server);
  TRY(message_take_request(reader, &server->context->kernels, &server->request, error));
  if (server->meter.sum == NULL) {
    Image image;
    message_take_image(reader, &image);
    meter_close(&server->meter);
    TRY(meter_open(&server->meter, server->context->device, &image, error));
  }
  return rig_open(&server->rig, &server->meter, server->request, error);
}

static gft_status run_plain(Server *server, gft_error *error) {
  TRY(load_plans(server, error));
  TRY(verify_with_cache(server->plans[0], &server->references, error));
  return rig_fingerprint(&server->rig, server->plans[0], &server->plain, error);
}

static gft_status run_trial(Server *server, gft_error *error) {
  TRY(load_plans(server, error));
  TRY(verify_with_cache(server->plans[0], &server->references, error));
  TRY(rig_expect(&server->rig, server->plans[0], &server->plain, PLAIN, error));
  Mount mount = {&server->rig, server->plans[0]};
  Series series = mount_series(&mount);
  TRY(timer_screen(&server->meter.timer, &series, server->order.seconds, error));
  series_summarise(&series, &server->results[0]);
  return GFT_OK;
}

static gft_status run_final(Server *server, gft_error *error) {
  size_t count = server->order.count;
  Mount mounts[MAX_FINALISTS];
  Series series[MAX_FINALISTS];
  TRY(load_plans(server, error));
  for (size_t i = 0; i < count; i++) {
    TRY(rig_expect(&server->rig, server->plans[i], &server->plain, PLAIN, error));
    mounts[i] = (Mount){&server->rig, server->plans[i]};
    series[i] = mount_series(&mounts[i]);
  }
  Timer *timer = &server->meter.timer;
  TRY(server->request->operation->sustained
          ? timer_compare_sustained(timer, series, count, server->order.seconds, error)
          : timer_compare(timer, series, count, server->order.seconds, error));
  for (size_t i = 0; i < count; i++) {
    series_summarise(&series[i], &server->results[i]);
  }
  return GFT_OK;
}

static gft_status obey(Server *server, Reader *reader, gft_error *error) {
  message_take(reader, &server->order, sizeof server->order);
  for (size_t i = 0; i < server->order.count; i++) {
    message_take(reader, &server->results[i], sizeof server->results[i]);
    message_take_image(reader, &server->images[i]);
  }
  switch (server->order.kind) {
  case ORDER_CASE:
    return begin_case(server, reader, error);
  case ORDER_PLAIN:
    return run_plain(server, error);
  case ORDER_TRIAL:
    return run_trial(server, error);
  default:
    return run_final(server, error);
  }
}

static void answer(const Server *server, const gft_error *verdict) {
  Text message = {0};
  message_add(&message, verdict, sizeof *verdict);
  for (size_t i = 0; i < server->order.count; i++) {
    message_add(&message, &server->results[i], sizeof server->results[i]);
  }
  message_send(STDIN_FILENO, &message, INFINITY);
  text_free(&message);
}

static gft_status serve(const Invocation *invocation, gft_error *error) {
  struct stat input;
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "only `gftune tune` starts a worker");
  }
  /* Not even a hanging kernel outlives a tuner that is killed, and a crash leaves no core file. */
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

  Server server = {0};
  gft_error verdict = {0};
  bool opened = invocation_open(invocation, &server.context, &verdict) == GFT_OK;
  Reader reader = {0};
  while (message_receive(STDIN_FILENO, &reader, INFINITY) == DELIVERY_DONE) {
    if (opened) {
      verdict.status = obey(&server, &reader, &verdict);
    }
    answer(&server, &verdict);
    free_plans(&server);
  }
  text_free(&reader.text);
  end_case(&server);
  meter_close(&server.meter);
  gft_context_close(server.context);
  return GFT_OK;
}

const Command WORKER_COMMAND = {
    .name = "worker",
    .operands = "",
    .summary = "run candidates for a tuner",
    .hidden = true,
    .run = serve,
};
