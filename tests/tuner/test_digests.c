/* `gftune run` must give the bytes that digests.txt pins. The CPU references share conventions with
 * the launches, so where the published vectors are missing, only this notices one that changes.
 * An argument narrows it to the rows that match that regular expression. */
#include "base/random.h"
#include "base/sha256.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  MOST_WORDS = 48,
  PINNED_DIGITS = 16
};

/* Writes the file that "BYTES" or "BYTES&MASK" describes, and returns its path. */
static const char *seeded_file(const char *description, uint64_t seed) {
  char *rest = NULL;
  size_t count = strtoul(description, &rest, 10);
  Text mask = test_unhex(*rest == '&' ? rest + 1 : "ff");
  uint8_t *bytes = malloc(count + 1);
  assert_non_null(bytes);
  random_fill(&(Random){seed}, bytes, count);
  for (size_t i = 0; i < count; i++) {
    bytes[i] &= (uint8_t)mask.data[i % mask.length];
  }
  char name[32];
  snprintf(name, sizeof name, "input-%d", (int)seed);
  const char *path = test_file(name, bytes, count);
  free(bytes);
  text_free(&mask);
  return path;
}

/* Writes a file of the bytes that are given in hexadecimal, and returns its path. */
static const char *literal_file(const char *hex, size_t position) {
  char name[32];
  snprintf(name, sizeof name, "literal-%zu", position);
  Text bytes = test_unhex(hex);
  const char *path = test_file(name, bytes.data, bytes.length);
  text_free(&bytes);
  return path;
}

static Digest digest_of_run(const char *command) {
  const char *words[MOST_WORDS + 1] = {"run", "--device", test_device_name()};
  size_t count = 3;
  uint64_t seed = 0;
  char line[1024];
  assert_true(string_copy(line, sizeof line, command));
  for (char *rest = line; rest != NULL;) {
    const char *word = strsep(&rest, " ");
    assert_true(count < MOST_WORDS);
    word = word[0] == '=' ? literal_file(word + 1, count) : word;
    words[count++] = word[0] == '@' ? seeded_file(word + 1, ++seed) : word;
  }
  CommandResult result = assert_exit(command_run(words, NULL, 0), 0);
  assert_true(result.out_length > 0);
  return sha256_digest(result.out, result.out_length);
}

static void every_row_gives_its_digest(void **state) {
  regex_t wanted;
  assert_int_equal(regcomp(&wanted, *state, REG_EXTENDED | REG_NOSUB), 0);
  Text table = {0};
  ASSERT_OK(text_read_file(&table, "tests/tuner/digests.txt", &test_error));
  int rows = 0;
  int wrong = 0;
  for (char *rest = table.data; rest != NULL;) {
    char *row = strsep(&rest, "\n");
    if (row[0] == '#' || row[0] == '\0' || regexec(&wanted, row, 0, NULL, 0) != 0) {
      continue;
    }
    const char *pinned = strsep(&row, " ");
    assert_non_null(row);
    Digest digest = digest_of_run(row);
    digest.hex[PINNED_DIGITS] = '\0';
    if (strcmp(digest.hex, pinned) != 0) {
      print_error("%s is pinned, but this build gives:\n%s %s\n", pinned, digest.hex, row);
      wrong++;
    }
    rows++;
  }
  regfree(&wanted);
  text_free(&table);
  assert_true(rows > 0);
  assert_int_equal(wrong, 0);
}

int main(int count, char **arguments) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(every_row_gives_its_digest, count > 1 ? arguments[1] : "."),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
