#pragma once

#include "drills.hpp"

namespace fray::host {

// The scenarios of `tests/hosting/rounds`. Aki and Cy are teammates, and Bo is their rival.
class Rounds : public Drills {
 protected:
  Rounds() { host->library().replace(packs = {content::load_pack(kit::source_path("tests/hosting/rounds"))}); }

  static json focus() { return action::cast(0); }
  static json faint() { return action::cast(1); }
  static json guard() { return action::cast(2); }
  static json call() { return action::cast(3); }
  static json withdraw() { return {{"kind", "withdraw"}}; }
  static json march(int x, int y) { return {{"kind", "march"}, {"at", {x, y}}}; }
  static json choose(int option) { return {{"kind", "choose"}, {"option", option}}; }
  // Each turn has 10 s.
  static json timed(int bank_ms = 0, const char* on_expiry = "wait") {
    return {{"timer", {{"turn_ms", 10'000}, {"bank_ms", bank_ms}, {"on_expiry", on_expiry}}}};
  }

  static void queue(kit::Caller& player, const json& action) {
    json command = player.command(action);
    command["queue"] = true;
    player.must(command);
    ++player.next_seq;
  }

  static std::vector<int> open_seats(kit::Caller& viewer) {
    std::vector<int> seats;
    for (const json& turn : viewer.state().at("turns").get<std::vector<json>>()) seats.push_back(turn.at("seat"));
    return seats;
  }

  static json choices_of(kit::Caller& player) {
    return player.state().at("orders").at(0).value("choices", json::array());
  }
  static int round_of(kit::Caller& viewer) { return viewer.state().at("round"); }
  static bool must_answer(kit::Caller& player) { return player.state().at("turn").value("required", false); }

  // Those of that name that it has heard by now.
  static std::vector<json> events(Client& viewer, const char* name) {
    std::vector<json> found;
    for (const json& update : viewer.all("update")) {
      std::ranges::copy_if(update.at("events"), std::back_inserter(found),
                           [&](const json& event) { return event.at("event") == name; });
    }
    return found;
  }

  // In a simultaneous round. Aki is left with no living actor, and must send in another.
  void fell_akis_fox() {
    aki.act(faint());
    bo.act(action::wait());
    cy.act(action::wait());
  }
};

}  // namespace fray::host
