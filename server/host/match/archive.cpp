#include "fray/host/match/archive.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/authors.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/replay/inputs.hpp"

namespace fray::host {
namespace {

void write_dated_steps(JsonWriter& out, const store::StoredMatch& stored, const MatchMetadata& metadata) {
  out.key("times").array(stored.steps, [&](const store::Step& step) { out.value(format_date(step.time)); });
  out.key("authors").array(metadata.authors, [&](const Player& player) { out.value(player.name); });
  out.key("by").array(stored.steps, [&](const store::Step& step) {
    const Author author = author_of(step, metadata);
    if (author.player == nullptr) return out.value(author.kind);
    out.value(author.player - metadata.authors.data());
  });
}

void write_marks(JsonWriter& out, const store::StoredMatch& stored) {
  out.key("marks").array(stored.marks, [&](const std::string& text) {
    auto mark = nlohmann::ordered_json::parse(text);
    for (const char* field : {"match", "scenario", "player"}) mark.erase(field);
    out.raw(mark.dump());
  });
}

// Empty for a match of version 1, whose format is frozen, and for one of bots, whose recording is the same each time.
std::string history_of(const store::StoredMatch& stored, const replay::Origin& origin, Marks marks) {
  if (!stored.created || replay::format_of(origin.setup().rules()) == 1) return {};
  std::string history;
  try {
    const MatchMetadata metadata = MatchMetadata::restore(stored.roster);
    if (metadata.players() == 0 && metadata.marks() == 0) return {};
    JsonWriter out(history);
    out.object([&] {
      out.field("created", format_date(*stored.created));
      write_players(out.key("players"), metadata);
      if (marks == Marks::included && !stored.marks.empty()) write_marks(out, stored);
      if (stored.steps.size() <= limits::dated_steps_in_a_recording) write_dated_steps(out, stored, metadata);
    });
  } catch (const nlohmann::json::exception&) {
    // The steps of a damaged match are still worth having.
    return {};
  }
  return history;
}

}  // namespace

replay::Origin stored_origin(const store::StoredMatch& stored, const PackSource& pack_under) {
  const nlohmann::json fields = nlohmann::json::parse(stored.origin);
  return replay::read_origin(fields, pack_under(replay::read_ruleset(fields)));
}

replay::RecordedInput stored_input(const store::Step& step) {
  return replay::read_input(nlohmann::json::parse(step.input));
}

void check_replayed(std::int64_t number, const store::Step& step, const engine::Verdict& verdict,
                    const engine::Battle& battle) {
  if (verdict) throw std::runtime_error(fmt::format("stored step {} is refused: {}", number, verdict->reason));
  if (battle.digest() != step.digest)
    throw std::runtime_error(fmt::format("stored step {} gives another digest", number));
}

Export::Export(const std::string& match, const store::StoredMatch& stored, const replay::Origin& origin, Marks marks)
    : stored_(stored), recorder_(origin, match, history_of(stored, origin, marks)) {}

bool Export::step() {
  const std::int64_t done = recorder_.steps();
  if (done == std::ssize(stored_.steps)) return false;
  const store::Step& next = stored_.steps[done];
  const replay::RecordedInput recorded = stored_input(next);
  const engine::Verdict verdict = recorder_.apply(recorded.input, recorded.facts);
  check_replayed(done + 1, next, verdict, recorder_.battle());
  return true;
}

std::optional<std::string> export_recording(store::Store& store, const std::string& match) {
  const auto stored = store.load(match, store::From::start);
  if (!stored) return {};
  const auto pack_under = [&](const engine::Ruleset& rules) {
    return content::load_pack(store.load_pack(stored->pack_hash), "the stored pack", rules);
  };
  Export recording(match, *stored, stored_origin(*stored, pack_under), Marks::included);
  while (recording.step()) {
  }
  return std::move(recording).finish();
}

}  // namespace fray::host
