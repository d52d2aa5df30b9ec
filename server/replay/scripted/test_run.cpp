#include "fray/replay/scripted/test_run.hpp"

#include <utility>

#include <fmt/core.h>

#include "fray/replay/authors_state.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/scripted/expectations.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using content::Node;
using engine::Seat;
using engine::Verdict;
using nlohmann::json;

constexpr std::array deeds{"do", "try", "ticks", "bots", "input"};
constexpr std::array details{"seat",   "queue", "times",  "refused",   "preview",
                             "actors", "state", "events", "no_events", "note"};
constexpr std::size_t events_shown = 12;
constexpr std::size_t lines_printed = 200;

bool is_well_formed(const Node& step) {
  return step.passes([&] {
    step.fields([](content::Fields& fields) {
      for (const char* name : deeds) fields.optional(name);
      for (const char* name : details) fields.optional(name);
    });
    const auto count = std::ranges::count_if(deeds, [&](const char* name) { return step.has(name); });
    if (count > 1) step.fail(R"(a step has only one of "do", "try", "ticks", "bots" and "input")");
    if (count == 0 && (step.has("refused") || step.has("times")))
      step.fail("this step does nothing that could be repeated or refused");
    if (!step.has("do") && !step.has("try") && (step.has("seat") || step.has("queue") || step.has("preview")))
      step.fail(R"("seat", "queue" and "preview" go with "do" or "try")");
    if (step.has("preview") && (step.has("times") || step.has("refused")))
      step["preview"].fail(R"(a preview is of one accepted action, so it takes no "times" or "refused")");
  });
}

// `refused` is `true`, a code or the sentence.
void check_verdict(const Node& step, const Verdict& verdict) {
  const Node refused = step["refused"];
  const bool wants_refusal = refused && (!refused.is_flag() || refused.is_true());
  const std::optional<std::string> text = wants_refusal && !refused.is_flag() ? refused.raw_text() : std::nullopt;
  if (wants_refusal && !verdict) refused.fail("expected a refusal, but it was accepted");
  if (!verdict || (wants_refusal && (!text || text == name_of(verdict->code) || text == verdict->reason))) return;

  constexpr auto codes = names_of(engine::RefusalCode{});
  if (text && !engine::from_name<engine::RefusalCode>(*text) && is_near_miss(*text, codes))
    return refused.fail_unknown("refusal", *text, codes);
  (wants_refusal ? refused : step)
      .fail(fmt::format("it was refused ({}): {}", name_of(verdict->code), verdict->reason));
}

}  // namespace

TestRun::TestRun(engine::Battle battle, std::span<const Node> classes) : battle_(std::move(battle)) {
  names_.learn(world());
  for (std::size_t seat = 0; seat < classes.size(); ++seat) {
    const Verdict refusal = apply(engine::Enter{static_cast<Seat>(seat), classes[seat].raw_text().value_or("")});
    if (refusal) classes[seat].fail(std::string(refusal->reason));
  }
  events_.clear();
  if (world().phase == engine::Phase::waiting) std::ignore = apply(engine::Start{});
  if (battle_.needs_advance()) std::ignore = apply(engine::Advance{});
}

void TestRun::perform(const Node& step) {
  if (!is_well_formed(step)) return;
  const bool has_acted = step.passes([&] {
    if (std::ranges::none_of(deeds, [&](const char* name) { return step.has(name); })) return;
    events_.clear();
    Verdict verdict;
    bool is_sound = true;
    for (int left = step["times"].number(1, limits::script_count).value_or(1); left > 0 && !verdict && is_sound;
         --left) {
      is_sound = step.passes([&] { verdict = act(step); });
    }
    if (is_sound) check_verdict(step, verdict);
  });
  if (has_acted) check(step);
  check_scripts(step, has_acted);
}

// Play goes on after a script fails, so a test would otherwise pass over it.
void TestRun::check_scripts(const Node& step, bool went_as_expected) {
  const std::string error = std::exchange(script_error_, {});
  if (error.empty() || (step.has("refused") && went_as_expected)) return;
  const auto expects_it = [](const Node& event) {
    return *(event.has("event") ? event["event"] : event).value() == "script_failed";
  };
  if (std::ranges::none_of(step["events"].items(limits::script_count), expects_it)) {
    step.fail("a script failed: " + printable(error));
  }
}

std::string TestRun::latest_events() const {
  const std::vector<std::string> lines = narrate_events(events_, names_);
  std::string text = lines.empty() ? "" : fmt::format("\n  what happened, up to tick {}:", world().tick);
  if (lines.size() > events_shown) text += "\n    ...";
  for (std::size_t index = lines.size() - std::min(lines.size(), events_shown); index < lines.size(); ++index)
    text += "\n    " + lines[index];
  return text;
}

Verdict TestRun::apply(const engine::Input& input) {
  names_.learn(world());
  Verdict refusal = battle_.apply(input);
  if (script_error_.empty() && !battle_.script_errors().empty()) script_error_ = battle_.script_errors().front();
  for (const std::string& line : battle_.printed()) {
    if (printed_.size() <= lines_printed)
      printed_.push_back(printed_.size() < lines_printed ? line : "the rest of this test's lines are left out");
  }
  if (refusal) return refusal;
  inputs_.push_back(input);
  json events = latest_events_of(battle_);
  names_.learn(events);
  for (json& event : events) events_.push_back(std::move(event));
  return battle_.needs_advance() ? apply(engine::Advance{}) : Verdict();
}

Verdict TestRun::act(const Node& step) {
  if (step.has("do") || step.has("try")) return command(step);
  if (const auto ticks = step["ticks"].number(1, limits::script_count)) return pass_ticks(*ticks);
  if (const auto inputs = step["bots"].number(1, limits::script_count)) let_bots_play(*inputs);
  if (!step.has("input")) return {};
  engine::Input input;
  try {
    input = read_input(*step["input"].value()).input;
  } catch (const std::exception& fault) {
    step["input"].fail(json_complaint(fault));
    return {};
  }
  return apply(input);
}

Verdict TestRun::command(const Node& step) {
  const Node action = step.has("do") ? step["do"] : step["try"];
  const int on_turn = world().open_turns.empty() ? 0 : number_of(world().open_turns.front().seat);
  const auto seat = static_cast<Seat>(step["seat"].number(0, world().scenario().seats - 1).value_or(on_turn));
  const bool is_queued = step["queue"].flag().value_or(false);
  const std::optional<engine::Action> meant = read_named_action(action, seat, world(), names_);
  if (!meant) return {};
  const engine::Command order{seat, *meant, is_queued};
  if (step.has("do") && !step.has("preview")) return apply(order);

  const engine::PreviewAnswer answer = battle_.preview(order);
  if (const auto& script = answer.refusal ? answer.refusal->of_script : nullptr; script && script->error)
    script_error_ = *script->error;
  if (!answer.refusal && step.has("preview"))
    Expectations(battle_, names_).check_preview(step["preview"], seat, answer.previews.at(0));
  return step.has("do") ? apply(order) : answer.refusal;
}

Verdict TestRun::pass_ticks(int ticks) {
  Verdict refusal = apply(engine::Advance{1});
  while (--ticks > 0 && !refusal && world().phase == engine::Phase::running) refusal = apply(engine::Advance{1});
  return refusal;
}

void TestRun::let_bots_play(int inputs) {
  for (; inputs > 0; --inputs) {
    std::optional<engine::Input> input;
    for (const Seat seat : seats_by_tick(world())) {
      if (!input) input = battle_.bot_command(seat);
    }
    if (apply(input.value_or(engine::Advance{1}))) return;
  }
}

void TestRun::check(const Node& step) const {
  const Expectations expectations(battle_, names_);
  expectations.check_actors(step["actors"]);
  expectations.check_state(step["state"]);
  expectations.check_events(step["events"], events_);
  expectations.check_no_events(step["no_events"], events_);
}

}  // namespace fray::replay
