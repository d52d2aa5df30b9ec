#include "fray/host/archive.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/inputs.hpp"
#include "fray/replay/recorder.hpp"

namespace fray::host {

replay::Origin stored_origin(const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack) {
  return replay::read_origin(nlohmann::json::parse(stored.origin), std::move(pack));
}

engine::Input stored_input(const store::Step& step) { return replay::read_input(nlohmann::json::parse(step.input)); }

void check_replayed(std::int64_t number, const store::Step& step, const engine::Verdict& verdict,
                    const engine::Battle& battle) {
  if (verdict) throw std::runtime_error(fmt::format("stored step {} is refused: {}", number, verdict->reason));
  if (battle.digest() != step.digest)
    throw std::runtime_error(fmt::format("stored step {} gives another digest", number));
}

std::optional<std::string> export_recording(store::Store& store, const std::string& match) {
  const auto stored = store.load(match, store::From::start);
  if (!stored) return {};
  auto pack = content::load_pack(store.load_pack(stored->pack_hash), "the stored pack");
  replay::Recorder recorder(stored_origin(*stored, std::move(pack)), match);
  for (const store::Step& step : stored->steps) {
    const std::int64_t number = recorder.steps() + 1;
    const engine::Verdict verdict = recorder.apply(stored_input(step));
    check_replayed(number, step, verdict, recorder.battle());
  }
  return std::move(recorder).finish();
}

}  // namespace fray::host
