/* The byte tables give the row map, for rows of one, two and four words. */
#include "base/embedded.h"
#include "base/random.h"
#include "tests/support/kernels.h"
#include "tests/support/plans.h"

enum {
  BLOCK = 96,
  MOST_WORDS = 4,
  WORD_TABLE_BYTES = 32 << 10
};

typedef struct Data {
  uint64_t weights[64 * MOST_WORDS][2];
  uint64_t rows[BLOCK][MOST_WORDS];
  uint64_t sums[BLOCK][2];
} Data;

static const char FIELD[] = KERNEL_TEXT(
    enum {ELEMENT_BYTES = 16}; typedef struct ALIGNED(16) { u64 word[2]; } Element;

    DEVICE Element gf_zero(void) {
      Element zero = {{0}};
      return zero;
    }

    DEVICE Element gf_add(Element a, Element b) {
      a.word[0] ^= b.word[0];
      a.word[1] ^= b.word[1];
      return a;
    });

static const char KERNEL[] = KERNEL_TEXT(
    typedef struct { Element *data; } Arguments;

    DEVICE void map_rows(const Arguments *arguments) {
      Element *tables = (Element *)shared_memory();
      const u64 *rows = (const u64 *)(arguments->data + 64 * MOST_WORDS);
      Element *sums = (Element *)(rows + BLOCK * MOST_WORDS);
      build_byte_tables(tables, arguments->data, WORDS, BLOCK);
      sums[thread_index()] = map_row(tables, rows + thread_index() * MOST_WORDS, WORDS);
    });

static void assert_maps_rows(Device *device, unsigned words) {
  Text text = {0};
  text_printf(&text, "enum { BLOCK = %d, MOST_WORDS = %d, WORDS = %u };\n%s%s%s", BLOCK, MOST_WORDS,
              words, FIELD, embedded_find("templates/common/byte_tables.cu")->text, KERNEL);
  const Entry entries[] = {
      {.name = "map_rows", .block = BLOCK, .shared_bytes = words * WORD_TABLE_BYTES}, {.name = ""}};
  Module *module = test_module(device, text.data, entries);
  static Data data;
  random_fill(&(Random){words}, &data, sizeof data);
  void *memory = test_upload(&data, sizeof data);
  ASSERT_OK(
      device_launch(device, module_kernel(module, "map_rows"), 1, &memory, NULL, &test_error));
  memset(data.sums, 0, sizeof data.sums);
  for (unsigned row = 0; row < BLOCK; row++) {
    for (unsigned bit = 0; bit < 64 * words; bit++) {
      uint64_t set = data.rows[row][bit / 64] >> bit % 64 & 1;
      data.sums[row][0] ^= set * data.weights[bit][0];
      data.sums[row][1] ^= set * data.weights[bit][1];
    }
  }
  assert_device_equal(memory, &data, sizeof data);
  test_release(memory);
  device_unload(device, module);
  text_free(&text);
}

static void each_width_that_fits_in_shared_memory(void **state) {
  (void)state;
  Device *device = NULL;
  ASSERT_OK(device_open(&device, test_device_name(), NULL, &test_error));
  for (unsigned words = 1; words <= MOST_WORDS; words *= 2) {
    if (words * WORD_TABLE_BYTES <= device_info(device)->max_shared_bytes) {
      assert_maps_rows(device, words);
    }
  }
  device_close(device);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_width_that_fits_in_shared_memory)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
