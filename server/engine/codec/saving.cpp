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
#include "fray/engine/rules/life_cycle.hpp"

namespace fray::engine {
namespace {

constexpr std::size_t checksum_bytes = sizeof(XXH64_canonical_t);
// A save of version 1 begins with its number of seats instead, and this byte is a negative number.
constexpr std::string_view tagged_opening = "\x03";

void list_save(auto& field, Is<State> auto& state, auto& knowledge, auto& turn, auto& later_knowledge) {
  field(1, state);
  field(2, state.entities);
  field(3, state.usage);
  field(4, knowledge);
  field(5, turn);
  field(6, state.set_aside_usage);
  field(7, later_knowledge);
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

std::vector<SavedKnowledge> to_save(const std::vector<Knowledge>& knowledge, const TileKinds& kinds) {
  std::vector<SavedKnowledge> saved;
  saved.reserve(knowledge.size());
  for (const Knowledge& team : knowledge) saved.push_back(engine::to_save(team, kinds));
  return saved;
}

void learn_all(World& world, std::vector<SavedKnowledge> saved) {
  require(saved.size() == world.knowledge.size(), "a save has what each team knows");
  for (std::size_t team = 0; team < saved.size(); ++team)
    learn(world.knowledge[team], std::move(saved[team]), world.pack().tiles);
}

void restore_moves(World& world, History& history, SavedTurn& turn, std::vector<SavedKnowledge> knowledge) {
  require(turn.progress.has_value(), "a save with moves has the progress after them");
  require_sound(world, turn.moves);
  history.shared.restore(world, std::move(turn.moves));
  world.progress() = std::move(*turn.progress);
  for (Knowledge& team : world.knowledge) team.memory = {team.memory.size(), Tile::none};
  learn_all(world, std::move(knowledge));
}

SavedTurn read_tagged(World& world, std::string_view bytes, std::vector<SavedKnowledge>& later_knowledge) {
  ByteReader reader(bytes);
  Decoder decode(reader, world.setup);
  std::vector<SavedKnowledge> knowledge;
  SavedTurn turn;
  decode.get_struct([&] { list_save(decode, static_cast<State&>(world), knowledge, turn, later_knowledge); });
  require(reader.at_end(), "a save has nothing left over");

  learn_all(world, std::move(knowledge));
  return turn;
}

}  // namespace

std::string write_save(const World& world, const History& history) {
  const State& base = history.before() != nullptr ? *history.before() : world;
  SavedTurn saved_turn{history.of_turn.actions(), facts_between(base.usage.scripts, world.usage.scripts),
                       world.seating(), history.shared.moves()};
  const std::vector<SavedKnowledge> knowledge = to_save(base.knowledge, world.pack().tiles);
  std::vector<SavedKnowledge> later_knowledge;
  if (!saved_turn.moves.empty()) {
    saved_turn.progress = world.progress();
    later_knowledge = to_save(world.knowledge, world.pack().tiles);
  }

  ByteWriter bytes;
  Encoder encode(bytes, world.scenario(), Encoder::For::save);
  encode.put_struct([&] { list_save(encode, base, knowledge, saved_turn, later_knowledge); });

  std::string saved(tagged_opening);
  saved += bytes.bytes();
  return saved += checksum_of(saved);
}

void restore_save(std::string_view saved, World& world, History& history) {
  const std::string_view body = saved.substr(0, saved.size() - std::min(saved.size(), checksum_bytes));
  require(saved.substr(body.size()) == checksum_of(body), "a save matches its checksum");
  std::vector<SavedKnowledge> later_knowledge;
  SavedTurn saved_turn = body.starts_with(tagged_opening)
                             ? read_tagged(world, body.substr(tagged_opening.size()), later_knowledge)
                             : v1::read_save(world, body);
  require_sound(world);
  rebuild_indexes(world);

  require(!saved_turn.facts || saved_turn.facts->exhausted.size() <= 1, "a turn has one budget");
  if (world.setup.rules().records_facts) world.step.meter.recorded = std::move(saved_turn.facts);
  for (const Action& action : saved_turn.actions) {
    require(world.acting.awaits(action.actor), "saved actions belong to an open turn");
    require(!check_again(world, world.get(action.actor), action), "saved actions are legal");
    history.of_turn.perform(world, action);
  }
  if (!saved_turn.moves.empty()) restore_moves(world, history, saved_turn, std::move(later_knowledge));

  world.seating() = std::move(saved_turn.seating);
  require_sound(world);
  world.step = {};
}

}  // namespace fray::engine
