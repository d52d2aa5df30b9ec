// Plays one turn-based match of Fray with what version 2 adds to the library: bot 127.0.0.1:7777 cellar

#include <algorithm>
#include <iostream>
#include <limits>
#include <random>
#include <vector>

#include "fray/client/client.hpp"
#include "fray/client/geometry.hpp"

namespace {

using namespace fray::client;
using fray::protocol::Action;
using fray::protocol::Entity;

// From where a move leads, to the nearest foe.
std::int64_t distance_after(const Action& move, const Match& match) {
  const Entity& me = *match.my_actor();
  const Cell cell = plus(me.cell(), offset_of(move.dir.value_or("")));
  std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
  for (const Entity& other : match.state.entities) {
    if (other.alive && other.team != me.team) nearest = std::min(nearest, squared(minus(other.cell(), cell)));
  }
  return nearest;
}

// Mostly a step towards the nearest foe, which is a blow once there. Now and then anything, to get round a wall.
Action choose(const Match& match, std::mt19937& dice) {
  std::vector<Action> actions = match.state.legal;
  // Those would need one of their cells as `at`.
  std::erase_if(actions, [](const Action& action) { return !action.cells.empty(); });
  std::ranges::shuffle(actions, dice);
  Action any = actions.at(0);
  std::erase_if(actions, [](const Action& action) { return action.kind != "move"; });
  if (actions.empty() || dice() % 5 == 0) return any;
  return std::ranges::min(actions, {}, [&](const Action& move) { return distance_after(move, match); });
}

// Whether the action is sure to kill someone. It is no longer allowed if the match has moved on meanwhile.
bool kills(Client& client, const Action& action) try {
  return std::ranges::any_of(client.preview(action).recipients, [](const auto& hit) { return hit.most_hp == 0; });
} catch (const fray::protocol::Error&) {
  return false;
}

void play(const std::string& address, const std::string& scenario) {
  Client client(fray::protocol::parse_address(address));
  client.hello("C++ bot");
  client.ask(fray::protocol::request::QuickMatch{.scenario = scenario});
  const Match& match = client.match();
  std::cout << "playing " << match.code << '\n' << std::flush;
  if (client.seat_code().empty()) throw std::runtime_error("the seat has no code");
  std::mt19937 dice(std::random_device{}());
  while (match.state.status != "finished") {
    if (match.state.awaits_continue) {
      client.ask(fray::protocol::request::Resign{});
    } else if (client.unanswered_commands() == 0 && !match.state.legal.empty()) {
      const Action action = choose(match, dice);
      if (match.has_open_turn(*match.seat) && kills(client, action)) std::clog << "the last blow\n";
      client.command(action);
    }
    client.poll(std::chrono::milliseconds(100));
  }
  client.mark("well played");
  if (client.own_matches().at(0).match != match.code) throw std::runtime_error("the match is not in the player's list");
  if (!client.recording(match.code).starts_with(R"({"fray":"recording")")) throw std::runtime_error("no recording");
  std::cout << "winner: " << match.state.winner.value_or("none") << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::invalid_argument("usage: bot HOST:PORT SCENARIO");
    play(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 2;
  }
}
