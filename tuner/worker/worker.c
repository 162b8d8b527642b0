#include "tuner/worker/worker.h"

#include "base/clock.h"
#include "tuner/interrupt.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Opening a device and allocating its memory can be slow on a busy machine. */
static const double CASE_TIMEOUT_SECONDS = 120;

enum {
  MOST_KILLS = 3
};

/* How an order ended: OUTCOME_OK, or what to blame on its entrants and why. */
typedef struct Verdict {
  Outcome outcome;
  gft_error error;
  bool killed; /* by a signal that no kernel causes, as when memory runs out */
} Verdict;

/* The tuner ends its worker itself, so a signal sent to both is never taken for a fault. */
static int spawn(Worker *worker, int socket) {
  char *arguments[] = {"gftune", "worker",   "--device", (char *)worker->device->name,
                       "--db",   ":memory:", NULL};
  sigset_t blocked;
  interrupt_signals(&blocked);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  int failure =
      posix_spawn(&worker->process, "/proc/self/exe", &actions, &attributes, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

gft_status worker_start(Worker *worker, gft_error *error) {
  if (worker->process != 0) {
    return GFT_OK;
  }
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    return FAIL(error, GFT_ERROR_IO, "cannot make a socket for the worker: %s", strerror(errno));
  }
  int failure = spawn(worker, sockets[1]);
  close(sockets[1]);
  if (failure != 0) {
    close(sockets[0]);
    worker->process = 0;
    return FAIL(error, GFT_ERROR_IO, "cannot start the worker process: %s", strerror(failure));
  }
  worker->socket = sockets[0];
  return GFT_OK;
}

/* Returns the status that the process ended with. */
static int stop(Worker *worker) {
  int status = 0;
  if (worker->process != 0) {
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) {
    }
    close(worker->socket);
  }
  worker->process = 0;
  worker->knows_case = false;
  return status;
}

void worker_close(Worker *worker) {
  stop(worker);
  text_free(&worker->case_order);
}

static bool is_crash(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGTRAP || signal == SIGABRT;
}

static Verdict judge_silence(Worker *worker, Delivery delivery, double timeout) {
  Verdict verdict = {.outcome = delivery == DELIVERY_LATE ? OUTCOME_HANG : OUTCOME_FAULT};
  int status = stop(worker);
  if (delivery == DELIVERY_LATE) {
    error_set(&verdict.error, GFT_ERROR_DEVICE, "it did not finish in %.3g s", timeout);
  } else if (WIFSIGNALED(status) && !is_crash(WTERMSIG(status))) {
    verdict.killed = true;
    error_set(&verdict.error, GFT_ERROR_DEVICE,
              "something else keeps ending the worker process (%s), as Linux does when memory runs "
              "out: free some, and tune again",
              strsignal(WTERMSIG(status)));
  } else if (WIFSIGNALED(status)) {
    error_set(&verdict.error, GFT_ERROR_DEVICE, "it crashed: %s", strsignal(WTERMSIG(status)));
  } else {
    error_set(&verdict.error, GFT_ERROR_DEVICE, "it crashed with exit status %d",
              WEXITSTATUS(status));
  }
  return verdict;
}

static Outcome outcome_of(gft_status status) {
  switch (status) {
  case GFT_OK:
    return OUTCOME_OK;
  case GFT_ERROR_VERIFICATION:
    return OUTCOME_WRONG;
  case GFT_ERROR_DEVICE:
    return OUTCOME_FAULT;
  default:
    return OUTCOME_UNBUILT;
  }
}

/* Sends an order and waits for its answer, which fills the results of `count` entrants. */
static Verdict exchange(Worker *worker, const Text *order, double timeout, Entrant *entrants,
                        size_t count) {
  Reader answer = {0};
  Delivery delivery = message_send(worker->socket, order, timeout);
  if (delivery == DELIVERY_DONE) {
    if (worker->meanwhile != NULL) {
      worker->meanwhile(worker->state);
    }
    delivery = message_receive(worker->socket, &answer, timeout);
  }
  Verdict verdict = {0};
  if (delivery == DELIVERY_DONE) {
    message_take(&answer, &verdict.error, sizeof verdict.error);
    verdict.outcome = outcome_of(verdict.error.status);
  } else {
    verdict = judge_silence(worker, delivery, timeout);
  }
  for (size_t i = 0; i < count && verdict.outcome == OUTCOME_OK; i++) {
    message_take(&answer, &entrants[i].result, sizeof entrants[i].result);
  }
  text_free(&answer.text);
  /* On `host`, a wrong kernel may have written anywhere in the worker. */
  if (verdict.outcome == OUTCOME_FAULT ||
      (verdict.outcome == OUTCOME_WRONG && worker->device->is_host)) {
    stop(worker);
  }
  return verdict;
}

static void write_order(Text *message, Order order, const Entrant *entrants) {
  message_add(message, &order, sizeof order);
  for (size_t i = 0; i < order.count; i++) {
    message_add(message, &entrants[i].result, sizeof entrants[i].result);
    message_add_image(message, entrants[i].image);
  }
}

static Verdict send_order(Worker *worker, Order order, Entrant *entrants, double timeout) {
  Text message = {0};
  write_order(&message, order, entrants);
  Verdict verdict = {.outcome = OUTCOME_UNBUILT};
  if (text_check(&message, &verdict.error) == GFT_OK) {
    verdict = exchange(worker, &message, timeout, entrants, order.count);
  }
  text_free(&message);
  return verdict;
}

static Verdict check_plain(Worker *worker) {
  double timeout = worker->timeout > 0 ? worker->timeout : CASE_TIMEOUT_SECONDS;
  Verdict verdict = send_order(worker, (Order){ORDER_PLAIN, 1, 0}, &worker->plain, timeout);
  if (verdict.outcome != OUTCOME_OK && verdict.outcome != OUTCOME_UNBUILT && !verdict.killed) {
    error_set(&verdict.error, verdict.error.status, "the plain variant failed: %s%s",
              verdict.error.message,
              verdict.outcome == OUTCOME_HANG ? "; if it is only slow, raise --timeout" : "");
  }
  return verdict;
}

/* Makes sure that a worker runs and knows the case. */
static Verdict teach_case(Worker *worker) {
  Verdict verdict = {0};
  if (worker->knows_case) {
    return verdict;
  }
  if (worker_start(worker, &verdict.error) != GFT_OK) {
    verdict.outcome = OUTCOME_UNBUILT;
    return verdict;
  }
  double start = clock_seconds();
  double timeout = fmax(CASE_TIMEOUT_SECONDS, worker->timeout);
  verdict = exchange(worker, &worker->case_order, timeout, NULL, 0);
  if (verdict.outcome == OUTCOME_OK) {
    verdict = check_plain(worker);
  }
  worker->case_seconds = clock_seconds() - start;
  worker->knows_case = verdict.outcome == OUTCOME_OK;
  return verdict;
}

/* Gives an order, if it has entrants, to a worker that knows the case. It fails unless the verdict
 * is about those entrants. A worker that is killed from outside is replaced, but not for ever. */
static gft_status give_order(Worker *worker, Order order, Entrant *entrants, double timeout,
                             Verdict *verdict, gft_error *error) {
  for (int kills = 0; kills < MOST_KILLS; kills++) {
    *verdict = teach_case(worker);
    bool taught = worker->knows_case;
    if (taught && order.count > 0) {
      *verdict = send_order(worker, order, entrants, timeout);
    }
    TRY(interrupt_check(error));
    if (!verdict->killed && taught) {
      return GFT_OK;
    }
    if (!verdict->killed) {
      break;
    }
  }
  return FAIL(error, verdict->error.status, "%s", verdict->error.message);
}

gft_status worker_begin_case(Worker *worker, const Request *request, const Entrant *plain,
                             const Image *meter_image, gft_error *error) {
  const Order order = {ORDER_CASE, 0, 0};
  text_free(&worker->case_order);
  write_order(&worker->case_order, order, NULL);
  message_add_request(&worker->case_order, request);
  message_add_image(&worker->case_order, meter_image);
  TRY(text_check(&worker->case_order, error));
  worker->plain = *plain;
  worker->knows_case = false;
  Verdict verdict;
  return give_order(worker, order, NULL, 0, &verdict, error);
}

static double candidate_timeout(const Worker *worker) {
  return worker->timeout > 0 ? worker->timeout : 10 + 5 * worker->case_seconds;
}

/* A stopped process or a starved machine looks like a hang, and another program can fault a card.
 * So those count only if they happen again in a new worker. An entrant that passes then is still
 * not trusted, since it may have a race. */
gft_status worker_try(Worker *worker, Entrant *entrant, double cutoff, gft_error *error) {
  Verdict verdict;
  Order order = {ORDER_TRIAL, 1, cutoff};
  TRY(give_order(worker, order, entrant, candidate_timeout(worker), &verdict, error));
  entrant->excused = false;
  if (verdict.outcome == OUTCOME_FAULT || verdict.outcome == OUTCOME_HANG) {
    Verdict again;
    TRY(give_order(worker, order, entrant, candidate_timeout(worker), &again, error));
    entrant->excused = again.outcome == OUTCOME_OK;
    verdict = entrant->excused ? verdict : again;
  }
  entrant->result.outcome = verdict.outcome;
  if (verdict.outcome != OUTCOME_OK) {
    entrant->excused |= is_machine_failure(verdict.error.status);
    entrant->result.seconds = 0;
    string_copy(entrant->result.detail, sizeof entrant->result.detail, verdict.error.message);
  }
  return GFT_OK;
}

gft_status worker_compare(Worker *worker, Entrant *entrants, size_t count, double seconds,
                          gft_error *error) {
  Verdict verdict;
  Order order = {ORDER_FINAL, (uint32_t)count, seconds};
  double timeout = 2 * seconds + (double)count * candidate_timeout(worker);
  TRY(give_order(worker, order, entrants, timeout, &verdict, error));
  /* If one of them fails only now and then, running each alone is the way to say which. */
  for (size_t i = 0; i < count && verdict.outcome != OUTCOME_OK; i++) {
    TRY(worker_try(worker, &entrants[i], INFINITY, error));
  }
  return GFT_OK;
}
