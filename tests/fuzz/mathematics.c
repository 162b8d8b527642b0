/* Fields and expressions. */
#include "tests/fuzz/target.h"

#include <string.h>

/* An accepted modulus gives a field, under a name that gives the same one. */
static void fuzz_field(const char *text, size_t length) {
  Field field;
  if (!fuzz_accepted(field_parse(&field, text, &fuzz_error))) {
    return;
  }
  PROMISE(field.degree >= 2 && field.degree <= FIELD_MAX_DEGREE);
  Text note = {0};
  field_write_note(text, &note);
  PROMISE(note.length == 0 || strstr(note.data, field.name) != NULL);
  text_free(&note);
  Field again;
  PROMISE(field_parse(&again, field.name, &fuzz_error) == GFT_OK);
  PROMISE(strcmp(again.name, field.name) == 0 && again.degree == field.degree);
  PROMISE(field_equal(&field, again.tail, field.tail));

  Random random = {length};
  Element value = {{0}};
  field_random(&field, &random, value.words, 1);
  value.words[0] += field_equal(&field, value, field_from_word(0));
  Element product = field_mul(&field, value, field_inverse(&field, value));
  PROMISE(field_equal(&field, product, field_constant(&field, field_from_word(1))));
}

const FuzzTarget FIELD_TARGET = {
    "field",
    fuzz_field,
    SEEDS("gf128", "GF8", "nist163", "tower64", "x^131+x^13+x^2+x+1", "0x11d", "283", "x^2 + x + 1",
          "x^4+x^2+1", "[8, 4, 3, 1, 0]", "z**2+z¹+1", "GF(2^8)", "K-163", "babybear-monty",
          "prime:998244353", "0b111", "x^1024+x^19+x^6+x+1", "0x100000000000000000000000000000087"),
};

/* The first line names the field. The canonical text is a fixed point, and has the same value. */
static void fuzz_expression(const char *text, size_t length) {
  const char *lines[2];
  fuzz_lines(text, lines, COUNT_OF(lines));
  Field field;
  Expr *expr = NULL;
  if (field_parse(&field, lines[0], NULL) != GFT_OK ||
      !fuzz_accepted(expr_parse(&expr, lines[1], &field, &fuzz_error))) {
    return;
  }
  Expr *again = NULL;
  PROMISE(expr_parse(&again, expr_text(expr), &field, &fuzz_error) == GFT_OK);
  PROMISE(strcmp(expr_text(again), expr_text(expr)) == 0);
  PROMISE(expr_variable_count(again) == expr_variable_count(expr));
  PROMISE(expr_degree(again) == expr_degree(expr));

  Random random = {length};
  Element variables[EXPR_MAX_VARIABLES] = {{{0}}};
  for (size_t i = 0; i < EXPR_MAX_VARIABLES; i++) {
    field_random(&field, &random, variables[i].words, 1);
  }
  PROMISE(field_equal(&field, expr_evaluate(expr, &field, variables),
                      expr_evaluate(again, &field, variables)));
  expr_free(again);
  expr_free(expr);
}

const FuzzTarget EXPRESSION_TARGET = {
    "expression",
    fuzz_expression,
    SEEDS("gf128\na*b+c", "gf8\n(left + 0x1b)^3 * right_2", "tower16\n((a^2)^255+1)*0xFFFF",
          "gf64\na+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p", "nist163\nx**0*0+(y", "gf8\n0x100*a",
          "goldilocks\n-a^2-12*-b"),
};

/* The generator reads an expression a second time, as a postfix program, and writes its source. */
static void fuzz_program(const char *text, size_t length) {
  const Operation *map = NULL;
  PROMISE(operation_find(&map, "map", &fuzz_error) == GFT_OK);
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.field = (const char *[]){"gf64", "gf8", "babybear-monty"}[length % 3];
  options.expr = text;
  options.size = 1000;
  Request *request = NULL;
  if (!fuzz_accepted(request_create(&request, map, &options, &fuzz_error))) {
    return;
  }
  Job job = request_job(request, &FUZZ_CARD);
  Candidate plain;
  Source source = {0};
  PROMISE(generator_plain(fuzz_generator(), &job, &plain, &fuzz_error) == GFT_OK);
  PROMISE(generator_write(fuzz_generator(), &job, plain.variant, &source, &fuzz_error) == GFT_OK);
  text_free(&source.text);
  request_free(request);
}

const FuzzTarget PROGRAM_TARGET = {
    "program",
    fuzz_program,
    SEEDS("a*b+c", "(a+0x1b)^3*b+a*b*1", "a+a", "-a*b-3*c", "a^0*0+b^255", "(a*b+c*d)*(a*b+0x2)^2"),
};
