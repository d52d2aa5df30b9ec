#include "fray/content/setup.hpp"

#include <fmt/format.h>

#include "fray/content/document.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/spawn_checker.hpp"
#include "fray/content/spawns.hpp"
#include "fray/content/turns.hpp"
#include "fray/content/variables.hpp"
#include "fray/support/files.hpp"

namespace fray::content {
namespace {

using engine::Scenario;

// The entry of the setup that changed or added each spawn, by index.
using Changes = std::map<std::size_t, Node>;

void read_change(Fields& fields, const engine::Pack& pack, int own_spawns, Scenario& scenario, Changes& changes) {
  const Node index = fields.optional("index");
  const std::optional<std::size_t> own = index.number(0, own_spawns - 1);
  const std::size_t place = own.value_or(scenario.spawns.size());
  // With a bad index the other fields are still checked, against a copy of the first spawn.
  if (!own) scenario.spawns.push_back(index ? scenario.spawns.front() : engine::Spawn{});
  const auto [first, is_new] = changes.emplace(place, fields.object());
  if (!is_new) index.fail(fmt::format("spawn {} is already changed by {}", place, first->second.pointer()));
  read_spawn(fields, pack, scenario, scenario.spawns[place]);
}

// The scenario's own spawns go first, so that a clash is blamed on the setup's entry.
int count_seats(const engine::Pack& pack, const Scenario& scenario, const Changes& changes, const Node& whole) {
  SpawnChecker checker(pack, scenario);
  for (const engine::Wave& wave : scenario.waves) {
    checker.begin_list(&wave - scenario.waves.data());
    for (std::size_t index = 0; index < wave.spawns.size(); ++index) checker.add(wave.spawns[index], index, whole);
  }
  checker.begin_list(/*wave=*/{});
  for (std::size_t index = 0; index < scenario.spawns.size(); ++index) {
    if (!changes.contains(index)) checker.add(scenario.spawns[index], index, whole);
  }
  for (const auto& [index, entry] : changes) checker.add(scenario.spawns[index], index, entry);
  return checker.finish(whole);
}

void read_setup(Fields& fields, const engine::Pack& pack, Scenario& scenario) {
  if (const auto limit = fields.optional("turn_limit").number(1, engine::limits::endless)) scenario.turn_limit = limit;
  const Node variables = fields.optional("variables");
  read_variables(variables, pack, Undeclared::refused, scenario.variables);
  if (std::ssize(scenario.variables) > engine::limits::variables)
    variables.fail(fmt::format("with the scenario's own, a match may have {} variables", engine::limits::variables));
  const Node spawns = fields.optional("spawns");
  const int own_spawns = static_cast<int>(scenario.spawns.size());
  const bool has_usual_rounds = scenario.round_ticks == usual_round_ticks(scenario);
  Changes changes;
  const bool readable = spawns.passes([&] {
    for (const Node& entry : spawns.items(limits::spawns)) {
      entry.fields([&](Fields& parts) { read_change(parts, pack, own_spawns, scenario, changes); });
    }
  });
  if (!readable || changes.empty()) return;
  // The setup may have added teams.
  if (has_usual_rounds) scenario.round_ticks = usual_round_ticks(scenario);
  check_round(spawns, scenario);
  const int seats = count_seats(pack, scenario, changes, spawns);
  scenario.min_seats = scenario.min_seats == scenario.seats ? seats : std::min(scenario.min_seats, seats);
  scenario.seats = seats;
}

}  // namespace

std::shared_ptr<const Scenario> apply_setup(const engine::Pack& pack, const Scenario& scenario,
                                            std::string_view setup_json) {
  const std::string file = "setup";
  if (setup_json.size() > limits::setup_bytes) {
    throw InvalidPack({{file, "", fmt::format("a setup may hold {} MiB", limits::setup_bytes >> 20)}});
  }
  Problems problems;
  const std::string_view text = without_byte_order_mark(setup_json);
  const auto document = check_encoding(file, text, problems) ? parse_document(file, text, problems) : nullptr;
  auto changed = std::make_shared<Scenario>(scenario);
  Node(document.get(), file, "", problems).fields([&](Fields& fields) { read_setup(fields, pack, *changed); });
  problems.throw_if_any();
  return changed;
}

}  // namespace fray::content
