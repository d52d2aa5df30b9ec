#include "fray/replay/compare.hpp"

#include <fmt/core.h>

#include "fray/replay/inputs.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/state_changes.hpp"
#include "fray/replay/verify.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

constexpr std::size_t changes_shown = 20;

// A file of JSON as its value, and any other as its lines.
json contents(const content::Files& files, const std::string& path) {
  const auto found = files.find(path);
  if (found == files.end()) return {};
  json value = nests_deeper_than(found->second, limits::nesting)
                   ? json()
                   : json::parse(without_trailing_commas(found->second), nullptr, false, /*ignore_comments=*/true);
  return value.is_object() ? value : json(split_lines(found->second));
}

void compare_origins(const Origin& was, const Origin& now, std::vector<std::string>& lines) {
  const auto fields = [](const Origin& origin) {
    return json{{"scenario", origin.scenario},
                {"seed", origin.seed},
                {"setup", origin.changes},
                {"rules", origin.pack->rules->ruleset.version}};
  };
  for (const Change& change : changes_between(fields(was), fields(now), changes_shown)) lines.push_back(change.text);
  content::Files either = was.pack->files;
  either.insert(now.pack->files.begin(), now.pack->files.end());
  for (const auto& [path, text] : either) {
    const json before = contents(was.pack->files, path);
    const json after = contents(now.pack->files, path);
    if (before.is_null() || after.is_null()) {
      lines.push_back(fmt::format("{}: only in the {} pack", printable(path), after.is_null() ? "first" : "second"));
      continue;
    }
    const std::vector<Change> changes = changes_between(before, after, changes_shown);
    for (const Change& change : changes) lines.push_back(fmt::format("{}: {}", printable(path), change.text));
    if (changes.size() == changes_shown) lines.push_back(printable(path) + ": perhaps more");
  }
}

// One of the two recordings, read a step at a time.
class Side {
 public:
  explicit Side(Reader& reader) : reader_(reader) {}

  const std::optional<RecordedStep>& step() const { return step_; }
  int version() const { return reader_.origin().pack->rules->ruleset.version; }
  bool is_damaged() const { return !damage_.empty(); }

  void next() {
    if (step_) {
      last_line_ = step_->line;
      steps_ = step_->number;
    }
    try {
      step_ = reader_.next();
    } catch (const Damaged& fault) {
      damage_ = fault.what();
      step_.reset();
    }
  }

  std::string ending() {
    while (step_) next();
    const json last = last_line_.empty() ? json() : parse_untrusted(last_line_);
    const json& events = member(last, "events");
    const auto finished =
        std::ranges::find_if(events, [](const json& event) { return member(event, "event") == "finished"; });
    const std::string unfinished = is_damaged() ? damage_ : "the match is not over";
    return fmt::format("after {} steps, {}", steps_,
                       finished == events.end() || is_damaged() ? unfinished : narrate_event(*finished, {}));
  }

 private:
  Reader& reader_;
  std::optional<RecordedStep> step_;
  std::string last_line_;
  std::int64_t steps_ = 0;
  std::string damage_;
};

std::string input_text(const engine::Input& input) {
  std::string text;
  JsonWriter out(text);
  write_input(out, input);
  return text;
}

// Returns whether they part. Both are played along, for the names in what is said and for their states.
bool find_parting(Side& was, Side& now, engine::Battle earlier, engine::Battle battle,
                  std::vector<std::string>& lines) {
  Names names;
  Context context;
  bool state_differs = false;
  for (was.next(), now.next(); was.step() && now.step(); was.next(), now.next()) {
    const RecordedStep& first = *was.step();
    const RecordedStep& second = *now.step();
    names.learn(battle.world());
    const std::string input = describe_input(second.input, battle.world());
    if (input_text(first.input) != input_text(second.input)) {
      lines.push_back(fmt::format("they part at step {}\n  the input was: {}\n  and is now: {}{}", first.number,
                                  describe_input(first.input, battle.world()), input, context.text()));
      return true;
    }
    std::ignore = earlier.apply(first.input, first.facts);
    std::ignore = battle.apply(second.input, second.facts);
    // The digests of two versions of the rules cannot be compared.
    const bool agree =
        was.version() == now.version() ? first.line == second.line : have_same_events(first.line, second.line);
    const auto difference = agree ? std::nullopt : first_difference(first.line, second.line, names);
    if (difference && !difference->is_only_in_state()) {
      lines.push_back(fmt::format("they part at step {} (tick {}), {}\n  {}{}", first.number, battle.world().tick,
                                  input, difference->text, context.text()));
      return true;
    }
    if (difference && !std::exchange(state_differs, true)) {
      lines.push_back(fmt::format("their states differ from step {}\n  {}", first.number,
                                  change_in_state(earlier, battle).value_or(*difference).text));
    }
    context.add(first.number, battle.world().tick, input);
  }
  if (!was.step() && !now.step()) return state_differs;
  const std::int64_t step = (was.step() ? was : now).step()->number;
  lines.push_back(fmt::format("only the {} goes on to step {}", was.step() ? "first" : "second", step));
  return true;
}

}  // namespace

Comparison compare(Reader& was, Reader& now) {
  Comparison comparison;
  compare_origins(was.origin(), now.origin(), comparison.lines);
  Side first(was);
  Side second(now);
  const bool part = find_parting(first, second, engine::Battle(was.origin().setup()),
                                 engine::Battle(now.origin().setup()), comparison.lines);
  const std::string first_ending = first.ending();
  const std::string second_ending = second.ending();
  comparison.play_alike = !part && !first.is_damaged() && !second.is_damaged();
  if (comparison.play_alike) {
    comparison.lines.push_back("they play alike: " + first_ending);
  } else {
    comparison.lines.insert(comparison.lines.end(), {"first:  " + first_ending, "second: " + second_ending});
  }
  return comparison;
}

}  // namespace fray::replay
