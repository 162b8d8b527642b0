#include "tuner/card.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MODULE[] = "tuner.card";

static Card read_card(const char *settings) {
  Model model = {
      .capability = (int)settings_number(settings, "capability", 0),
      .sm_count = (int)settings_number(settings, "sm_count", 0),
      .sm_threads = (uint32_t)settings_number(settings, "sm_threads", 0),
      .sm_shared_bytes = (uint32_t)settings_number(settings, "sm_shared_bytes", 0),
      .sm_mhz = (uint32_t)settings_number(settings, "sm_mhz", 0),
  };
  Setting name;
  if (settings_find(settings, "name", &name)) {
    snprintf(model.name, sizeof model.name, "%.*s", (int)name.value_length, name.value);
  }
  return (Card){
      .target.model = model,
      .target.max_shared_bytes = (uint32_t)settings_number(settings, "max_shared_bytes", 0),
      .target.clmad_obstacle =
          model.capability < 80 ? "clmad needs a card of sm_80 or later" : NULL,
      .clmad_per_second = (double)settings_number(settings, "clmad_per_second", 0),
      .bytes_per_second = (double)settings_number(settings, "bytes_per_second", 0),
  };
}

gft_status card_find(Card *card, Generator *generator, const char *name, gft_error *error) {
  Text settings = {0};
  gft_status status = generator_call(generator, MODULE, "find", NULL, name, &settings, error);
  *card = read_card(text_string(&settings));
  text_free(&settings);
  return status;
}

bool card_is_model(const Model *card, const Model *model) {
  const char *name = strstr(model->name, card->name);
  bool starts_word = name != NULL && (name == model->name || !isalnum((unsigned char)name[-1]));
  return starts_word && model_is_imitated(model) == model_is_imitated(card) &&
         model->capability == card->capability && model->sm_count == card->sm_count;
}

gft_status card_traffic_seconds(const Card *card, Generator *generator, const Job *job,
                                const char *variant, double *seconds, gft_error *error) {
  Text bytes = {0};
  gft_status status = generator_call(generator, MODULE, "traffic", job, variant, &bytes, error);
  *seconds = strtod(text_string(&bytes), NULL) / card->bytes_per_second;
  text_free(&bytes);
  return status;
}
