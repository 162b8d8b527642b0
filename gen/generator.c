#include "gen/generator.h"

#include "gen/interpreter.h"

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>

struct Generator {
  lua_State *lua;
};

gft_status generator_open(Generator **generator, gft_error *error) {
  *generator = NULL;
  lua_State *lua = NULL;
  TRY(interpreter_open(&lua, error));
  *generator = malloc(sizeof **generator);
  if (*generator == NULL) {
    lua_close(lua);
    return FAIL_MEMORY(error);
  }
  (*generator)->lua = lua;
  return GFT_OK;
}

void generator_close(Generator *generator) {
  if (generator != NULL) {
    lua_close(generator->lua);
    free(generator);
  }
}

/* The readers below take their value, or the table that holds it, from the top of the stack. */

static void read_name(lua_State *lua, const char *member, char *name, size_t capacity) {
  lua_getfield(lua, -1, member);
  if (!lua_isstring(lua, -1) || !string_copy(name, capacity, lua_tostring(lua, -1))) {
    luaL_error(lua, "a %s must be text of under %d characters", member, (int)capacity);
  }
  lua_pop(lua, 1);
}

static double read_number(lua_State *lua, const char *member) {
  lua_getfield(lua, -1, member);
  double number = lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return number;
}

static void read_text(lua_State *lua, void *result) {
  Text *text = result;
  size_t length = 0;
  const char *bytes = luaL_checklstring(lua, -1, &length);
  text_append(text, bytes, length);
  if (text->failed) {
    luaL_error(lua, "out of host memory");
  }
}

static void read_candidates(lua_State *lua, void *result) {
  Candidates *candidates = result;
  size_t count = lua_rawlen(lua, -1);
  candidates->items = calloc(count + 1, sizeof *candidates->items);
  if (candidates->items == NULL) {
    luaL_error(lua, "out of host memory");
    return;
  }
  for (size_t i = 0; i < count; i++) {
    Candidate *candidate = &candidates->items[i];
    lua_rawgeti(lua, -1, (lua_Integer)i + 1);
    read_name(lua, "variant", candidate->variant, sizeof candidate->variant);
    read_name(lua, "launch", candidate->launch, sizeof candidate->launch);
    candidate->predicted_seconds = read_number(lua, "seconds");
    lua_pop(lua, 1);
  }
  candidates->count = count;
}

static void read_entries(lua_State *lua, Entries *entries) {
  entries->count = lua_rawlen(lua, -1);
  if (entries->count > MAX_ENTRIES) {
    luaL_error(lua, "a template may have at most %d entries", MAX_ENTRIES);
    return;
  }
  for (size_t i = 0; i < entries->count; i++) {
    Entry *entry = &entries->items[i];
    lua_rawgeti(lua, -1, (lua_Integer)i + 1);
    read_name(lua, "name", entry->name, sizeof entry->name);
    entry->block = (uint32_t)read_number(lua, "block");
    entry->shared_bytes = (uint32_t)read_number(lua, "shared_bytes");
    lua_pop(lua, 1);
  }
}

static void read_source(lua_State *lua, void *result) {
  Source *source = result;
  int table = lua_gettop(lua);
  lua_getfield(lua, table, "text");
  read_text(lua, &source->text);
  lua_getfield(lua, table, "meaning");
  size_t length = 0;
  const char *meaning = luaL_checklstring(lua, -1, &length);
  source->hash = sha256_digest(meaning, length);
  lua_getfield(lua, table, "entries");
  read_entries(lua, &source->entries);
}

static gft_status find_many(Generator *generator, const char *function, const Job *job,
                            const char *pins, const char *argument, Candidates *candidates,
                            gft_error *error) {
  *candidates = (Candidates){0};
  LuaCall call = {"gen.service", function, job, pins, argument, read_candidates, candidates};
  gft_status status = interpreter_call(generator->lua, &call, error);
  if (status != GFT_OK) {
    free(candidates->items);
    *candidates = (Candidates){0};
  }
  return status;
}

static gft_status find_one(Generator *generator, const char *function, const Job *job,
                           const char *pins, const char *hint, Candidate *candidate,
                           gft_error *error) {
  Candidates found;
  TRY(find_many(generator, function, job, pins, hint, &found, error));
  if (found.count > 0) {
    *candidate = found.items[0];
  }
  free(found.items);
  return GFT_OK;
}

gft_status generator_complete(Generator *generator, const Job *job, const char *pins,
                              const char *hint, Candidate *candidate, gft_error *error) {
  return find_one(generator, "complete", job, pins, hint, candidate, error);
}

gft_status generator_plain(Generator *generator, const Job *job, Candidate *candidate,
                           gft_error *error) {
  return find_one(generator, "plain", job, NULL, NULL, candidate, error);
}

gft_status generator_enumerate(Generator *generator, const Job *job, const char *pins, size_t limit,
                               Candidates *candidates, gft_error *error) {
  char decimal[24];
  snprintf(decimal, sizeof decimal, "%zu", limit);
  return find_many(generator, "enumerate", job, pins, decimal, candidates, error);
}

gft_status generator_neighbours(Generator *generator, const Job *job, const char *pins,
                                const char *variant, Candidates *candidates, gft_error *error) {
  return find_many(generator, "neighbours", job, pins, variant, candidates, error);
}

gft_status generator_write(Generator *generator, const Job *job, const char *variant,
                           Source *source, gft_error *error) {
  *source = (Source){0};
  LuaCall call = {"gen.service", "write", job, variant, NULL, read_source, source};
  gft_status status = interpreter_call(generator->lua, &call, error);
  if (status != GFT_OK) {
    text_free(&source->text);
  }
  return status;
}

gft_status generator_call(Generator *generator, const char *module, const char *function,
                          const Job *job, const char *argument, Text *result, gft_error *error) {
  LuaCall call = {module, function, job, argument, NULL, read_text, result};
  return interpreter_call(generator->lua, &call, error);
}
