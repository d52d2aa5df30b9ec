#include "fray/replay/scripted/script.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/content/document.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/position/position.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/scripted/test_run.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using content::Fields;
using content::Node;
using nlohmann::json;
using PackPointer = std::shared_ptr<const content::Pack>;

constexpr std::size_t longest_name_characters = 256;
// A pack's own names are written by people, and so unlikely to be this.
constexpr const char* own_scenario = "scripted_test";

// Tells a loader's problems at their place in the test, if they lie under `prefix` in what was loaded.
void retell(const content::InvalidPack& invalid, std::string_view prefix, const Node& place,
            content::Problems& problems) {
  for (const content::Problem& problem : invalid.problems()) {
    if (!problem.location.starts_with(prefix)) return place.fail(problem.text());
    problems.add({place.file(), place.pointer() + problem.location.substr(prefix.size()), problem.message});
  }
}

PackPointer with_scenario(const content::Pack& pack, const json& scenario) {
  content::Files files = pack.files;
  json root = json::parse(without_trailing_commas(files.at("pack.json")), nullptr, true, /*ignore_comments=*/true);
  root["scenarios"][own_scenario] = scenario;
  files["pack.json"] = root.dump();
  return content::load_pack(files, pack.rules->name);
}

std::string seed_of(const Node& seed) {
  if (!seed) return "1";
  const auto whole = whole_number(*seed.value());
  return whole ? std::to_string(*whole) : seed.raw_text().value_or("");
}

std::optional<Origin> origin_of(const Node& test, const PackPointer& pack, content::Problems& problems) {
  const Node scenario = test["scenario"];
  Origin origin{pack, own_scenario, seed_of(test["seed"]), true, test["setup"] ? test["setup"].json() : ""};
  try {
    if (scenario.is_object()) {
      origin.pack = with_scenario(*pack, *scenario.value());
    } else if (const engine::Scenario* found = scenario.reference("scenario", pack->rules->scenarios)) {
      origin.scenario = found->name;
    }
  } catch (const content::InvalidPack& invalid) {
    retell(invalid, content::pointer_to("/scenarios", own_scenario), scenario, problems);
  }
  if (problems.count() > 0) return {};
  try {
    std::ignore = origin.setup();
    return origin;
  } catch (const content::InvalidPack& invalid) {
    retell(invalid, "", test["setup"], problems);
    return {};
  }
}

std::string recording_of(const Origin& origin, std::span<const engine::Input> inputs) {
  Recorder recorder(origin, "TEST");
  for (const engine::Input& input : inputs) std::ignore = recorder.apply(input);
  return std::move(recorder).finish();
}

void play(const Node& test, const PackPointer& pack, Recordings recordings, content::Problems& problems,
          TestResult& result) {
  std::vector<Node> steps;
  std::vector<Node> classes;
  test.fields([&](Fields& fields) {
    std::ignore = fields.required("name").label(longest_name_characters);
    for (const char* name : {"seed", "setup", "position", "note"}) fields.optional(name);
    fields.required("scenario");
    classes = fields.optional("classes").items(engine::limits::seats);
    if (!classes.empty() && test.has("position")) test["classes"].fail("a position names its own actors");
    const Node list = fields.required("steps");
    if (list.is_empty_list()) list.fail("a test needs at least one step");
    steps = list.items(limits::script_count);
  });
  const std::optional<Origin> origin = problems.count() == 0 ? origin_of(test, pack, problems) : std::nullopt;
  if (!origin) return;
  std::optional<engine::Battle> battle =
      test.has("position") ? read_position(test["position"], origin->setup()) : engine::Battle(origin->setup());
  if (!battle) return;
  TestRun test_run(std::move(*battle), classes);
  for (std::size_t index = 0; index < steps.size() && problems.count() == 0; ++index) test_run.perform(steps[index]);
  result.report.steps = std::ssize(test_run.inputs());
  if (problems.count() > 0) result.report.reason = test_run.latest_events();
  result.printed = test_run.printed();
  result.has_position = test.has("position");
  if (recordings == Recordings::kept && !result.has_position)
    result.recording = recording_of(*origin, test_run.inputs());
}

// The file's name goes before the whole report, so a line gives only the place in it.
void conclude(Report& report, const content::InvalidPack& faults) {
  std::string lines = "failed";
  for (const content::Problem& problem : faults.problems()) {
    lines +=
        fmt::format("\n  {}{}{}", printable(problem.location), problem.location.empty() ? "" : ": ", problem.message);
  }
  report = {Report::Result::failed, report.steps, lines + report.reason};
}

TestResult run_test(const std::string& file, const std::string& pointer, const json& test, const PackPointer& pack,
                    Recordings recordings, bool is_repeat) {
  const json& name = member(test, "name");
  TestResult result{name.is_string() ? name.get<std::string>() : pointer};
  try {
    content::Problems problems;
    const Node node(&test, file, pointer, problems);
    if (is_repeat) node["name"].fail("an earlier test in this file has the same name");
    play(node, pack, recordings, problems, result);
    problems.throw_if_any();
  } catch (const content::InvalidPack& faults) {
    conclude(result.report, faults);
  }
  return result;
}

std::shared_ptr<const json> parse_script(const std::string& file, std::string_view text) {
  content::Problems problems;
  if (text.size() > limits::script_bytes)
    problems.add({file, "", fmt::format("a file of tests holds at most {} MiB", limits::script_bytes >> 20)});
  text = without_byte_order_mark(text);
  auto document = problems.count() == 0 && content::check_encoding(file, text, problems)
                      ? content::parse_document(file, text, problems)
                      : nullptr;
  if (document && (!document->is_structured() || document->empty()))
    problems.add({file, "", "expected a test, or a list of tests"});
  problems.throw_if_any();
  return document;
}

}  // namespace

std::vector<TestResult> run_script(const std::string& file, std::string_view text, const PackPointer& pack,
                                   std::string_view filter, Recordings recordings) {
  std::vector<TestResult> results;
  std::shared_ptr<const json> document;
  try {
    document = parse_script(file, text);
  } catch (const content::InvalidPack& faults) {
    conclude(results.emplace_back().report, faults);
    return results;
  }
  const bool is_list = document->is_array();
  std::set<std::string> names;
  for (std::size_t index = 0; index < (is_list ? document->size() : 1); ++index) {
    const json& test = is_list ? (*document)[index] : *document;
    const json& name = member(test, "name");
    if (name.is_string() && name.get_ref<const std::string&>().find(filter) == std::string::npos) continue;
    const bool is_repeat = name.is_string() && !names.insert(name).second;
    results.push_back(run_test(file, is_list ? fmt::format("/{}", index) : "", test, pack, recordings, is_repeat));
  }
  return results;
}

}  // namespace fray::replay
