#include <fmt/core.h>

#include "checks.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

using Result = replay::Report::Result;

std::string_view name_of(Result result) { return names_of(result).at(static_cast<std::size_t>(result)); }

std::ptrdiff_t count(std::span<const Checked> checks, Result result) {
  return std::ranges::count(checks, result, [](const Checked& checked) { return checked.report.result; });
}

// For text that is printable already, and so holds nothing that XML forbids.
std::string xml(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("<>&\"").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

std::string test_case(const Checked& checked) {
  const replay::Report& report = checked.report;
  const std::string file = xml(printable(checked.file));
  const std::string opening = fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{0}" time="{2:.3f}")", file,
                                          checked.name.empty() ? file : xml(printable(checked.name)), checked.seconds);
  if (report.result == Result::passed) return opening + "/>\n";
  return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{4}</{1}>\n    </testcase>\n", opening,
                     report.result == Result::unreadable ? "error" : "failure", name_of(report.result),
                     xml(report.reason.substr(0, report.reason.find('\n'))), xml(report.reason));
}

void write_divergence(JsonWriter& out, const replay::Divergence& divergence) {
  const replay::Difference& difference = divergence.difference;
  out.field("step", divergence.step);
  out.field("tick", divergence.tick);
  out.field("input", divergence.input);
  if (difference.event > 0) out.field("event", difference.event);
  if (!difference.subject.empty()) out.field("entity", difference.subject);
  if (!difference.field.empty()) out.field("field", difference.field);
  out.key("was").raw(difference.was);
  out.key("now").raw(difference.now);
}

void write_ending(JsonWriter& out, const replay::MatchEnding& ending) {
  out.object([&] {
    out.field("finished", ending.is_finished);
    if (ending.winner) out.field("winner", *ending.winner);
    out.field("steps", ending.steps);
    out.field("tick", ending.tick);
    out.key("hp").object([&] {
      for (const auto& [team, hp] : ending.hp) out.text_key(team).value(hp);
    });
  });
}

void write_outcomes(JsonWriter& out, const replay::Outcomes& outcomes) {
  out.key("outcome").object([&] {
    write_ending(out.key("was"), outcomes.was);
    write_ending(out.key("now"), outcomes.now);
    out.field("replaced", outcomes.inputs_replaced);
  });
}

void write_check(JsonWriter& out, const Checked& checked) {
  const replay::Report& report = checked.report;
  out.field("file", is_utf8(checked.file) ? checked.file : printable(checked.file));
  if (!checked.name.empty()) out.field("name", checked.name);
  out.field("result", name_of(report.result));
  out.field("steps", report.steps);
  if (report.result != Result::passed) out.field("reason", report.reason);
  if (!checked.printed.empty())
    out.key("printed").array(checked.printed, [&](const std::string& line) { out.value(line); });
  if (report.outcomes) write_outcomes(out, *report.outcomes);
  if (report.divergence) out.key("divergence").object([&] { write_divergence(out, *report.divergence); });
}

}  // namespace

std::string as_junit(std::span<const Checked> checks) {
  const std::ptrdiff_t errors = count(checks, Result::unreadable);
  const std::string counts = fmt::format(R"(name="fray" tests="{}" failures="{}" errors="{}")", checks.size(),
                                         std::ssize(checks) - count(checks, Result::passed) - errors, errors);
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts);
  for (const Checked& checked : checks) text += test_case(checked);
  return text + "  </testsuite>\n</testsuites>\n";
}

std::string as_json(std::span<const Checked> checks) {
  std::string text;
  JsonWriter out(text);
  out.line([&] {
    out.field("passed", count(checks, Result::passed));
    out.field("total", checks.size());
    out.key("results").array(checks, [&](const Checked& checked) { out.object([&] { write_check(out, checked); }); });
  });
  return text;
}

}  // namespace fray::cli
