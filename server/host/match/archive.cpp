#include "fray/host/match/archive.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/inputs.hpp"

namespace fray::host {

engine::Ruleset stored_rules(const store::StoredMatch& stored) {
  return replay::read_ruleset(nlohmann::json::parse(stored.origin));
}

replay::Origin stored_origin(const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack) {
  return replay::read_origin(nlohmann::json::parse(stored.origin), std::move(pack));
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

Export::Export(const std::string& match, const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack)
    : stored_(stored), recorder_(stored_origin(stored, std::move(pack)), match) {}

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
  const auto pack = content::load_pack(store.load_pack(stored->pack_hash), "the stored pack", stored_rules(*stored));
  Export recording(match, *stored, pack);
  while (recording.step()) {
  }
  return std::move(recording).finish();
}

}  // namespace fray::host
