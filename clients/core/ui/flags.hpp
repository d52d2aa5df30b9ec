#pragma once

#include <CLI/CLI.hpp>

#include "fray/client/ui/settings.hpp"

namespace fray::client::ui {

// The flags that every front end takes. Only a program that includes this header needs CLI11.
inline void add_flags(CLI::App& flags, Settings& settings) {
  flags.add_option("--connect", settings.address, "The server; tls://HOST:PORT for TLS")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  flags.add_option("--name", settings.name, "Your name; the same name returns to the same seat")->type_name("NAME");
  flags.add_option("--password", settings.options.password, "The server's password")->envname("FRAY_PASSWORD");
  flags.add_option("--ca-file", settings.options.ca_file, "With TLS, the certificate to trust")->type_name("FILE");
  auto* create = flags.add_option("--create", settings.create, "Make a match and take a seat")->type_name("SCENARIO");
  flags.add_flag("--start", settings.start, "Start it without waiting for other players")->needs(create);
  auto* join = flags.add_option("--join", settings.join, "Take a seat in a match")->type_name("MATCH");
  flags.add_option("--ticket", settings.ticket, "For a seat that a game's backend keeps for you")->needs(join);
  auto* hero =
      flags.add_option("--class", settings.class_name, "Whom to play, with --create or --join")->type_name("CLASS");
  auto* spectate = flags.add_option("--spectate", settings.spectate, "Watch a match")->type_name("MATCH");
  auto* replay = flags.add_option("--replay", settings.replay, "Watch a recording")->type_name("FILE");
  flags.add_option("--seat", settings.seat_code, "Carry on here with a seat from another machine")
      ->type_name("CODE")
      ->excludes(create, join, hero, spectate, replay);
  flags.add_option("--recordings", settings.recordings, "Where to save recordings")->type_name("FOLDER");
  create->excludes(join, spectate, replay);
  join->excludes(spectate, replay);
  spectate->excludes(replay);
  hero->excludes(spectate, replay);
}

}  // namespace fray::client::ui
