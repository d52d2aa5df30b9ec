// Plays one turn-based match of Fray: bot 127.0.0.1:7777 cellar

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

void play(const std::string& address, const std::string& scenario) {
  Client client(fray::protocol::parse_address(address));
  client.hello("C++ bot");
  client.ask(fray::protocol::request::QuickMatch{.scenario = scenario});
  const Match& match = client.match();
  std::cout << "playing " << match.code << '\n' << std::flush;
  std::mt19937 dice(std::random_device{}());
  while (match.state.status != "finished") {
    if (!match.following) throw std::runtime_error("another connection has taken the seat");
    if (match.state.awaits_continue) {
      client.ask(fray::protocol::request::Resign{});
    } else if (client.unanswered_commands() == 0 && !match.state.legal.empty()) {
      client.command(choose(match, dice));
    }
    client.poll(std::chrono::milliseconds(100));
  }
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
