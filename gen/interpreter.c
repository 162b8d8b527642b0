#include "gen/interpreter.h"

#include "base/c_locale.h"
#include "base/embedded.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

/* The one entry of package.searchers, so that no module ever comes from the disk. */
static int find_module(lua_State *lua) {
  const char *stem = luaL_gsub(lua, luaL_checkstring(lua, 1), ".", "/");
  const char *chunk_name = lua_pushfstring(lua, "@%s.lua", stem);
  const EmbeddedFile *file = embedded_find(chunk_name + 1);
  if (file == NULL) {
    lua_pushfstring(lua, "no embedded file '%s'", chunk_name + 1);
  } else if (luaL_loadbufferx(lua, file->text, file->length, chunk_name, "t") != LUA_OK) {
    return lua_error(lua);
  }
  return 1;
}

static int read_file(lua_State *lua) {
  const EmbeddedFile *file = embedded_find(luaL_checkstring(lua, 1));
  if (file == NULL) {
    lua_pushnil(lua);
  } else {
    lua_pushlstring(lua, file->text, file->length);
  }
  return 1;
}

/* Stands in for gen/files.lua. */
static int open_files(lua_State *lua) {
  lua_newtable(lua);
  lua_pushcfunction(lua, read_file);
  lua_setfield(lua, -2, "read");
  return 1;
}

static int open_libraries(lua_State *lua) {
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},       {LUA_LOADLIBNAME, luaopen_package},
      {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
      {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
  };
  for (size_t i = 0; i < COUNT_OF(libraries); i++) {
    luaL_requiref(lua, libraries[i].name, libraries[i].func, 1);
  }
  /* The library never prints, and a stored kernel must need no file. */
  static const char *const withheld[] = {"print", "warn", "dofile", "loadfile"};
  for (size_t i = 0; i < COUNT_OF(withheld); i++) {
    lua_pushnil(lua);
    lua_setglobal(lua, withheld[i]);
  }
  luaL_requiref(lua, "gen.files", open_files, 0);
  lua_getglobal(lua, LUA_LOADLIBNAME);
  lua_newtable(lua);
  lua_pushcfunction(lua, find_module);
  lua_rawseti(lua, -2, 1);
  lua_setfield(lua, -2, "searchers");
  return 0;
}

gft_status interpreter_open(lua_State **lua, gft_error *error) {
  *lua = luaL_newstate();
  if (*lua == NULL) {
    return FAIL_MEMORY(error);
  }
  lua_pushcfunction(*lua, open_libraries);
  if (lua_pcall(*lua, 0, 0, 0) != LUA_OK) {
    lua_close(*lua);
    *lua = NULL;
    return FAIL_MEMORY(error);
  }
  return GFT_OK;
}

static void push_function(lua_State *lua, const char *module, const char *function) {
  lua_getglobal(lua, "require");
  lua_pushstring(lua, module);
  lua_call(lua, 1, 1);
  lua_getfield(lua, -1, function);
  lua_remove(lua, -2);
}

static void set_text(lua_State *lua, const char *name, const char *text) {
  lua_pushstring(lua, text);
  lua_setfield(lua, -2, name);
}

static void set_integer(lua_State *lua, const char *name, lua_Integer value) {
  lua_pushinteger(lua, value);
  lua_setfield(lua, -2, name);
}

static void push_target(lua_State *lua, const Target *target) {
  const Model *model = &target->model;
  lua_newtable(lua);
  set_text(lua, "name", model->name);
  set_integer(lua, "capability", model->capability);
  set_integer(lua, "sm_count", model->sm_count);
  set_integer(lua, "sm_threads", model->sm_threads);
  set_integer(lua, "sm_shared_bytes", model->sm_shared_bytes);
  set_integer(lua, "sm_mhz", model->sm_mhz);
  set_integer(lua, "max_shared_bytes", target->max_shared_bytes);
  set_text(lua, "clmad_obstacle", target->clmad_obstacle);
  lua_pushboolean(lua, model_is_narrow(model));
  lua_setfield(lua, -2, "narrow");
  lua_pushnumber(lua, model->clmad_rate);
  lua_setfield(lua, -2, "clmad_rate");
}

static void push_job(lua_State *lua, const Job *job) {
  if (job == NULL) {
    lua_pushnil(lua);
    return;
  }
  push_function(lua, "gen.job", "new");
  lua_newtable(lua);
  set_text(lua, "template_path", job->template_path);
  set_text(lua, "definition", job->definition);
  set_text(lua, "problem", job->problem != NULL ? job->problem : "");
  set_text(lua, "facts", job->facts != NULL ? job->facts : "");
  set_text(lua, "shape", job->shape != NULL ? job->shape : "");
  push_target(lua, &job->target);
  lua_setfield(lua, -2, "target");
  lua_call(lua, 1, 1);
}

static int call_protected(lua_State *lua) {
  const LuaCall *call = lua_touserdata(lua, 1);
  push_function(lua, call->module, call->function);
  push_job(lua, call->job);
  lua_pushstring(lua, call->first);
  lua_pushstring(lua, call->second);
  lua_call(lua, 3, 1);
  call->read(lua, call->result);
  return 0;
}

/* Reports the error on top of the stack. */
static gft_status report(lua_State *lua, gft_error *error) {
  gft_status status = GFT_ERROR_INTERNAL;
  if (lua_istable(lua, -1) && lua_getfield(lua, -1, "status") == LUA_TSTRING) {
    bool unsupported = strcmp(lua_tostring(lua, -1), "unsupported") == 0;
    status = unsupported ? GFT_ERROR_UNSUPPORTED : GFT_ERROR_ARGUMENT;
    lua_getfield(lua, -2, "message");
  }
  const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error with no message";
  const char *opening = status == GFT_ERROR_INTERNAL ? "the generator failed: " : "";
  return FAIL(error, status, "%s%s", opening, message);
}

gft_status interpreter_call(lua_State *lua, const LuaCall *call, gft_error *error) {
  USE_C_LOCALE;
  lua_settop(lua, 0);
  lua_pushcfunction(lua, call_protected);
  lua_pushlightuserdata(lua, (void *)call);
  int outcome = lua_pcall(lua, 1, 0, 0);
  if (outcome == LUA_ERRMEM) {
    return FAIL_MEMORY(error);
  }
  return outcome == LUA_OK ? GFT_OK : report(lua, error);
}
