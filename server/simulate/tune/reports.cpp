#include "fray/simulate/tune/reports.hpp"

#include <fmt/format.h>

#include "fray/simulate/columns.hpp"
#include "fray/simulate/edits/patch.hpp"
#include "fray/simulate/json_fields.hpp"
#include "fray/simulate/wording.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

namespace fs = std::filesystem;

// `likely`: the rate is within the target, and its interval is not.
enum class Verdict : std::uint8_t { met, likely, missed, unconfirmed };
constexpr auto verdict_names = engine::name_list("met", "likely", "missed", "unconfirmed");

struct Result {
  Target target;
  Score before;
  Score after;
  Verdict verdict = Verdict::unconfirmed;

  bool passes() const { return verdict == Verdict::met || verdict == Verdict::likely; }
  std::string_view word() const { return verdict_names[static_cast<std::size_t>(verdict)]; }
};

Verdict verdict_on(const Target& target, const Score& score) {
  if (score.played == 0) return Verdict::unconfirmed;
  const Rate rate = rate_of(score);
  const auto is_within = [&](double value) { return value > target.low - 1e-9 && value < target.high + 1e-9; };
  if (!is_within(rate.value)) return Verdict::missed;
  return is_within(rate.low) && is_within(rate.high) ? Verdict::met : Verdict::likely;
}

std::vector<Result> results_of(const Tuning& tuning) {
  const Design& design = tuning.design;
  std::vector<Result> results;
  for (const Goal& goal : design.goals) {
    const Score after = score_of(design, goal, tuning.found.confirmed, tuning.found.choice);
    results.push_back({goal.target, score_of(design, goal, tuning.found.searched, design.present()), after,
                       verdict_on(goal.target, after)});
  }
  return results;
}

// Without the reverse of a matchup that is listed anyway, unless only the reverse has missed.
std::vector<Result> shown_results(const Tuning& tuning) {
  const std::vector<Result> all = results_of(tuning);
  std::vector<Result> shown;
  for (const Result& result : all) {
    const RateName& name = result.target.name;
    const auto twin = std::ranges::find(all, RateName{Subject::matchup, name.against, name.name},
                                        [](const Result& other) { return other.target.name; });
    if (!name.is_reversed() || twin == all.end() || (twin->passes() && !result.passes())) shown.push_back(result);
  }
  return shown;
}

int played_in(const Tuning& tuning, Stage stage) { return tuning.played.contains(stage) ? tuning.played.at(stage) : 0; }

// From the working folder. Nothing if the pack is elsewhere, which a patch cannot reach.
std::optional<fs::path> way_to(const fs::path& folder) {
  fs::path way = fs::relative(folder);
  if (way.empty() || *way.begin() == ".." || has_control_characters(way.string())) return {};
  return way;
}

std::string patch_of(const Tuning& tuning) {
  return patch_between(tuning.text.files(), tuning.text.with(tuning.changes_of(tuning.found.choice)).files(),
                       way_to(tuning.text.folder()).value_or(""));
}

std::string for_a_shell(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("/=_.%+-").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

std::string table_of_targets(const std::vector<Result>& results) {
  std::vector<Row> rows{{"Target", "Range", "Before", "Of", "After", "Of", "95% interval", ""}};
  const auto rate = [](const Score& score) { return score.played == 0 ? "-" : percent(rate_of(score).value); };
  for (const Result& result : results) {
    const auto& [name, low, high] = result.target;
    rows.push_back({full_label(name), fmt::format("{:g}-{:g}%", 100 * low, 100 * high), rate(result.before),
                    fmt::to_string(result.before.played), rate(result.after), fmt::to_string(result.after.played),
                    result.after.played == 0 ? "-" : interval(rate_of(result.after)), std::string(result.word())});
  }
  return lay_out(rows, 1);
}

std::string table_of_changes(const Tuning& tuning) {
  std::vector<Row> rows{{"Change", "From", "To", ""}};
  for (std::size_t number = 0; number < tuning.design.varied.size(); ++number) {
    const Varied& varied = tuning.design.varied[number];
    const int place = tuning.found.choice[number];
    if (place == varied.present) continue;
    const bool is_at_an_end = place == 0 || place + 1 == std::ssize(varied.values);
    rows.push_back({printable(varied.pointer), printable(as_typed(varied.values[varied.present])),
                    printable(as_typed(varied.values[place])), is_at_an_end ? "the end of its range" : ""});
  }
  return lay_out(rows, 1);
}

std::string conclusion(const std::vector<Result>& results) {
  const auto count = [&](Verdict verdict) { return std::ranges::count(results, verdict, &Result::verdict); };
  if (count(Verdict::missed) > 0) {
    return fmt::format(
        "Missed {} of {} targets. Where an interval reaches its range, a larger --budget may be enough.\n"
        "Otherwise widen the ranges of --vary, or let other numbers vary.\n",
        count(Verdict::missed), results.size());
  }
  if (count(Verdict::unconfirmed) > 0) return "Not every target is confirmed: no confirming match counted for some.\n";
  if (count(Verdict::likely) == 0) return "Every target is met.\n";
  return "Every rate is within its target. Where it says \"likely\", the interval is not; a larger --budget would "
         "tell.\n";
}

}  // namespace

bool meets_all_targets(const Tuning& tuning) { return std::ranges::all_of(results_of(tuning), &Result::passes); }

std::string as_text(const Tuning& tuning) {
  const Plan& plan = tuning.plan;
  const std::vector<Result> results = shown_results(tuning);
  std::string text = fmt::format("Tuned {}: {} to search and {} to confirm, seed {}\nBots: {}\n",
                                 printable(plan.pack->rules->name + "/" + plan.scenario),
                                 count_of_matches(played_in(tuning, Stage::searching)),
                                 played_in(tuning, Stage::confirming), quote(plan.seed), names_of_bots(plan));
  text += table_of_changes(tuning) + table_of_targets(results) + "\n" + conclusion(results);
  const std::string patch = patch_of(tuning);
  if (patch.empty()) return text + "\nNo number is changed, so there is no patch.\n";
  text += "\nAs flags:";
  for (const Change& change : tuning.changes_of(tuning.found.choice))
    text += " --set " + for_a_shell(printable(change.text()));
  return text +
         fmt::format("\nGive all of this to `git apply` or `patch -p1`{}. It leaves descriptions as they are.\n\n{}",
                     way_to(tuning.text.folder()) ? "" : " in the pack's folder", patch);
}

std::string as_json(const Tuning& tuning) {
  std::string text;
  JsonWriter out(text);
  const auto write_played = [&](std::string_view name, const Score& score) {
    if (score.played > 0) out.key(name).object([&] { write_score(out, score); });
  };
  out.line([&] {
    write_plan(out, tuning.plan);
    out.field("scouted", played_in(tuning, Stage::scouting));
    out.field("searched", played_in(tuning, Stage::searching));
    out.field("confirmed", played_in(tuning, Stage::confirming));
    out.field("met", meets_all_targets(tuning));
    write_changes(out, tuning.changes_of(tuning.found.choice));
    out.key("targets").array(results_of(tuning), [&](const Result& result) {
      out.object([&] {
        out.field("kind", result.target.name.kind());
        write_name(out, result.target.name);
        write_decimal(out, "low", result.target.low);
        write_decimal(out, "high", result.target.high);
        write_played("before", result.before);
        write_played("after", result.after);
        out.field("verdict", result.word());
      });
    });
    out.field("patch", patch_of(tuning));
  });
  return text;
}

}  // namespace fray::simulate
