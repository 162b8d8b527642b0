#include "tests/support/support.h"
#include "tuner/output/file.h"
#include "tuner/output/json.h"
#include "tuner/output/table.h"

#include <glob.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_text(Text *text, const char *expected) {
  assert_string_equal(text_string(text), expected);
  text_free(text);
}

static void assert_file(const char *path, const char *expected) {
  Text text = {0};
  ASSERT_OK(text_read_file(&text, path, &test_error));
  assert_text(&text, expected);
}

static Table table_of(const char *const *cells, size_t count) {
  Table table = {0};
  table_column(&table, cells[0], ALIGN_RIGHT);
  table_column(&table, cells[1], ALIGN_LEFT);
  for (size_t i = 2; i < count; i++) {
    table_cell(&table, "%s", cells[i]);
  }
  return table;
}

static void a_table_aligns_characters_and_hides_control_codes(void **state) {
  (void)state;
  const char *const cells[] = {"time", "name", "12 µs", "a\033[2Jb", "7", ""};
  Table table = table_of(cells, COUNT_OF(cells));
  Text text = {0};
  table_write(&table, &text);
  assert_text(&text, " time  name\n12 µs  a?[2Jb\n    7\n");
  table_free(&table);
}

static void a_fitted_table_wraps_its_first_and_last_columns(void **state) {
  (void)state;
  Table table = {.fitted = true};
  table_column(&table, "", ALIGN_LEFT);
  table_column(&table, "", ALIGN_LEFT);
  table_cell(&table, "%080d", 0);
  table_cell(&table, "first=%014d,second=2", 1);
  Text text = {0};
  Text expected = {0};
  table_write(&table, &text);
  text_printf(&expected, "%080d\n%76sfirst=%014d,\n%76ssecond=2\n", 0, "", 1, "");
  assert_text(&text, expected.data);
  text_free(&expected);
  table_free(&table);
}

static void csv_keeps_text_as_text(void **state) {
  (void)state;
  const char *const cells[] = {"x", "y", "-1.5", "a,\"b\"", "=1+1", "-2+A1", "@A1", "one\ntwo"};
  Table table = table_of(cells, COUNT_OF(cells));
  Text text = {0};
  table_write_csv(&table, &text);
  assert_text(&text, "x,y\n-1.5,\"a,\"\"b\"\"\"\n'=1+1,'-2+A1\n'@A1,\"one\ntwo\"\n");
  table_free(&table);
}

static void json_is_valid_whatever_it_is_given(void **state) {
  (void)state;
  Text text = {0};
  Json json = {.text = &text};
  json_open_object(&json, NULL);
  json_string(&json, "text", "\"\\\nµ\xff\xed\xa0\x80");
  json_number(&json, "rate", NAN);
  json_integer(&json, "size", UINT64_MAX);
  json_open_array(&json, "none");
  json_close_array(&json);
  json_settings(&json, "variant", "block=256,waves=all,odd=007");
  json_close_object(&json);
  assert_text(&text, "{\n"
                     "  \"text\": \"\\\"\\\\\\u000aµ\\ufffd\\ufffd\\ufffd\\ufffd\",\n"
                     "  \"rate\": null,\n"
                     "  \"size\": 18446744073709551615,\n"
                     "  \"none\": [],\n"
                     "  \"variant\": {\n"
                     "    \"block\": 256,\n"
                     "    \"waves\": \"all\",\n"
                     "    \"odd\": \"007\"\n"
                     "  }\n"
                     "}\n");
}

static void write_file(const char *path, const char *contents, bool commit) {
  OutputFile *file = NULL;
  ASSERT_OK(output_open(&file, path, &test_error));
  ASSERT_OK(output_write(file, contents, strlen(contents), &test_error));
  if (commit) {
    ASSERT_OK(output_commit(file, &test_error));
  }
  output_close(file);
}

static void a_file_appears_only_when_it_is_committed(void **state) {
  (void)state;
  write_file(test_path("absent"), "new", false);
  assert_int_not_equal(access(test_path("absent"), F_OK), 0);
  const char *path = test_file("present", "old", 3);
  write_file(path, "new", false);
  assert_file(path, "old");
  write_file(path, "new", true);
  assert_file(path, "new");
  glob_t leftovers;
  assert_int_equal(glob(test_path(".gftune*"), 0, NULL, &leftovers), GLOB_NOMATCH);
}

static void a_replaced_file_keeps_its_mode_and_its_symbolic_links(void **state) {
  (void)state;
  const char *path = test_file("private", "old", 3);
  assert_int_equal(chmod(path, 0600), 0);
  assert_int_equal(symlink("private", test_path("link")), 0);
  write_file(test_path("link"), "new", true);
  assert_file(path, "new");
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  assert_int_equal(status.st_mode & ACCESSPERMS, 0600);
}

static void a_failed_write_names_the_file_and_the_cause(void **state) {
  (void)state;
  Text text = {0};
  text_printf(&text, "result");
  ASSERT_REFUSED(output_text(test_path("missing/out"), &text, &test_error), GFT_ERROR_IO,
                 "missing/out: No such file");
  ASSERT_REFUSED(output_text(test_path("."), &text, &test_error), GFT_ERROR_IO, "Is a directory");
  ASSERT_REFUSED(output_text("/dev/full", &text, &test_error), GFT_ERROR_IO, "No space left");
  text_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_table_aligns_characters_and_hides_control_codes),
      cmocka_unit_test(a_fitted_table_wraps_its_first_and_last_columns),
      cmocka_unit_test(csv_keeps_text_as_text),
      cmocka_unit_test(json_is_valid_whatever_it_is_given),
      cmocka_unit_test(a_file_appears_only_when_it_is_committed),
      cmocka_unit_test(a_replaced_file_keeps_its_mode_and_its_symbolic_links),
      cmocka_unit_test(a_failed_write_names_the_file_and_the_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
