#include "fray/fuzz/playing.hpp"

#include <fmt/format.h>

#include "fray/kit/paths.hpp"

namespace fray::fuzz {

void expect(bool holds, std::string_view what, std::string_view evidence) {
  if (!holds) throw std::runtime_error(fmt::format("expected that {}: {}", what, evidence));
}

const std::shared_ptr<const content::Pack>& gamut() {
  static const auto pack = content::load_pack(kit::source_path("tests/corpus/gamut"));
  return pack;
}

const std::shared_ptr<const content::Pack>& primer() {
  static const auto pack = content::load_pack(kit::source_path("server/packs/primer"));
  return pack;
}

replay::Recorder played(const replay::Origin& origin, int steps,
                        const std::function<void(const replay::Recorder&)>& after_step) {
  replay::Recorder recorder(origin, "FUZZED");
  const engine::Battle& battle = recorder.battle();
  const auto apply = [&](const engine::Input& input) {
    const engine::Verdict refusal = recorder.apply(input);
    expect(!refusal, "the rules take a host's or a bot's input", refusal ? refusal->reason : "");
    if (after_step) after_step(recorder);
  };
  apply(engine::Start{});
  for (int step = 1; step < steps && battle.world().phase == engine::Phase::running; ++step) {
    if (battle.needs_advance()) {
      apply(engine::Advance{});
    } else if (battle.world().awaits_continue) {
      break;
    } else if (!battle.open_turns().empty()) {
      apply(battle.bot_command(battle.open_turns().front().seat).value());
    } else if (const auto command = battle.bot_command(engine::Seat{}); command && step % 2 == 0) {
      apply(*command);
    } else {
      apply(engine::Advance{3});
    }
  }
  return recorder;
}

}  // namespace fray::fuzz
