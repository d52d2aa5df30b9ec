#pragma once

#include <filesystem>
#include <string>

#include "fray/client/client.hpp"
#include "fray/client/recordings.hpp"
#include "fray/client/tokens.hpp"

namespace fray::client::ui {

// What a front end's flags say. With neither a name nor a match, the app opens on the connect screen.
struct Settings {
  std::string address{protocol::default_address};
  std::string name;
  Options options;
  // Where players' tokens are kept, so that a restart returns to the same seat.
  std::filesystem::path tokens = token_folder();
  // Where "Save the recording" writes.
  std::filesystem::path recordings = recording_folder();

  // At most one of these five: a scenario, a match's code twice, a recording, a seat's code.
  std::string create;
  std::string join;
  std::string spectate;
  std::filesystem::path replay;
  std::string seat_code;
  // With `create` or `join`. Empty for the seat's own actor.
  std::string class_name;
  // With `join`: from a game's backend.
  std::string ticket;
  // With `create`: starts without waiting for other players.
  bool start = false;
  // The `fray` program, which runs a `replay`. By default the one beside this program.
  std::filesystem::path server_program;

  // Whether the front end calls `App::hold`. If not, real time goes by key repeat, and skills switch on and off.
  bool tells_held_keys = false;
  // What an invitation tells friends to run.
  std::string program = "fray-tui";
  // A player who has pressed nothing for this long is called back when the match needs them.
  std::chrono::milliseconds idle_after = std::chrono::seconds(4);
  // How long a march is shown in each cell. Blows and banners take so many of these, and with 0 all is shown at once.
  std::chrono::milliseconds beat{80};
};

}  // namespace fray::client::ui
