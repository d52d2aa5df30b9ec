#include "fray/engine/codec/saving.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <xxhash.h>

#include "fray/engine/codec/decoder.hpp"
#include "fray/engine/codec/encoder.hpp"
#include "fray/engine/codec/saved_knowledge.hpp"
#include "fray/engine/codec/soundness.hpp"
#include "fray/engine/codec/v1/v1.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/life_cycle.hpp"

namespace fray::engine {
namespace {

constexpr std::size_t checksum_bytes = sizeof(XXH64_canonical_t);
// A save of version 1 begins with its number of seats instead, and this byte is a negative number.
constexpr std::string_view tagged_opening = "\x03";

void list_save(auto& field, Is<State> auto& state, auto& knowledge, auto& turn) {
  field(1, state);
  field(2, state.entities);
  field(3, state.usage);
  field(4, knowledge);
  field(5, turn);
}

std::string checksum_of(std::string_view bytes) {
  XXH64_canonical_t checksum;
  XXH64_canonicalFromHash(&checksum, XXH3_64bits(bytes.data(), bytes.size()));
  return {std::begin(checksum.digest), std::end(checksum.digest)};
}

// A turn has one budget, so at most one call in it is the first to find that exhausted.
Facts facts_between(const ScriptBudget& before, const ScriptBudget& now) {
  if (before.is_exhausted || !now.is_exhausted) return {};
  return {.exhausted = {now.calls_within - before.calls_within}};
}

SavedTurn read_tagged(World& world, std::string_view bytes) {
  ByteReader reader(bytes);
  Decoder decode(reader, world.setup);
  std::vector<SavedKnowledge> knowledge;
  SavedTurn turn;
  decode.get_struct([&] { list_save(decode, static_cast<State&>(world), knowledge, turn); });
  require(reader.at_end(), "a save has nothing left over");

  require(knowledge.size() == world.knowledge.size(), "a save has what each team knows");
  for (std::size_t team = 0; team < knowledge.size(); ++team) learn(world.knowledge[team], std::move(knowledge[team]));
  return turn;
}

}  // namespace

std::string write_save(const World& world, const CancelHistory& history) {
  const State& base = history.before() != nullptr ? *history.before() : world;
  const SavedTurn saved_turn{history.actions(), facts_between(base.usage.scripts, world.usage.scripts),
                             world.seating()};
  std::vector<SavedKnowledge> knowledge(base.knowledge.size());
  std::ranges::transform(base.knowledge, knowledge.begin(), to_save);

  ByteWriter bytes;
  Encoder encode(bytes, world.scenario());
  encode.put_struct([&] { list_save(encode, base, knowledge, saved_turn); });

  std::string saved(tagged_opening);
  saved += bytes.bytes();
  return saved += checksum_of(saved);
}

void restore_save(std::string_view saved, World& world, CancelHistory& history) {
  const std::string_view body = saved.substr(0, saved.size() - std::min(saved.size(), checksum_bytes));
  require(saved.substr(body.size()) == checksum_of(body), "a save matches its checksum");
  SavedTurn saved_turn = body.starts_with(tagged_opening) ? read_tagged(world, body.substr(tagged_opening.size()))
                                                          : v1::read_save(world, body);
  require_sound(world);
  rebuild_indexes(world);

  require(!saved_turn.facts || saved_turn.facts->exhausted.size() <= 1, "a turn has one budget");
  if (world.setup.rules().records_facts) world.step.meter.recorded = std::move(saved_turn.facts);
  for (const Action& action : saved_turn.actions) {
    require(world.acting.awaits(action.actor), "saved actions belong to an open turn");
    require(!check(world, world.effort(), world.get(action.actor), action), "saved actions are legal");
    history.perform(world, action);
  }

  world.seating() = std::move(saved_turn.seating);
  require_sound(world);
  world.step = {};
}

}  // namespace fray::engine
