#include "fray/replay/reader.hpp"

#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/inputs.hpp"
#include "fray/replay/limits.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

// The events are most of a line, and are parsed only to explain a divergence.
json parse_up_to_events(std::string_view line) {
  const std::size_t events = line.find(R"(,"events":[)");
  if (events == std::string_view::npos || !line.ends_with("\"}")) return parse_untrusted(line);
  return parse_untrusted(std::string(line.substr(0, events)) + '}');
}

}  // namespace

std::uint64_t RecordedStep::digest() const {
  constexpr std::string_view key = R"("digest":")";
  const std::size_t found = line.rfind(key);
  const std::string_view digits = found == std::string_view::npos ? "" : line.substr(found + key.size());
  std::uint64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ec != std::errc()) {
    throw Damaged(fmt::format("the line of step {} has no digest", number));
  }
  return value;
}

json parse_untrusted(std::string_view text) {
  if (nests_deeper_than(text, limits::nesting)) throw std::runtime_error("its brackets nest too deep");
  return json::parse(text);
}

Reader::Reader(std::istream& in, std::shared_ptr<const content::Pack> pack) : in_(in), lines_(limits::line_bytes) {
  const std::string_view line = without_byte_order_mark(next_line().value_or(""));
  if (line.empty()) throw Damaged("the file is empty");
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    throw std::runtime_error("this is UTF-16 text; save the recording as UTF-8");
  }
  // A lone brace is a cut header only if nothing follows it: it also opens any indented JSON file.
  if (line.find(R"("fray")") == std::string_view::npos && (!header_opening.starts_with(line) || next_line())) {
    throw std::runtime_error("this is not a Fray recording");
  }
  checksum_.add(line);
  try {
    read_header(line, std::move(pack));
  } catch (const json::exception& fault) {
    throw Damaged(fmt::format("its first line is cut or damaged: {}", json_complaint(fault)));
  }
}

void Reader::read_header(std::string_view line, std::shared_ptr<const content::Pack> pack) {
  const json header = parse_untrusted(line);
  const std::int64_t format = header.at("format");
  if (format > format_version) throw NewerVersion("recording format", format, format_version);
  check_rules_version(header);
  if (!pack) pack = content::load_pack(header.at("pack").get<content::Files>(), "the recorded pack");
  origin_ = read_origin(header, std::move(pack));
  match_ = header.at("match");
}

std::optional<RecordedStep> Reader::next() {
  const auto line = next_line();
  if (!line) throw cut();
  RecordedStep step{.number = steps_ + 1, .line = *line};
  json fields;
  try {
    fields = parse_up_to_events(*line);
    if (!fields.contains("end")) step.input = read_input(fields.at("input"));
  } catch (const std::exception& fault) {
    refuse_line(fault);
  }
  if (fields.contains("end")) {
    check_closing(std::string(*line));
    return {};
  }
  if (fields["step"] != step.number) {
    throw Damaged(fmt::format("step {} is missing: its line says step {}", step.number, describe(fields["step"])));
  }
  checksum_.add(*line);
  ++steps_;
  return step;
}

void Reader::check_closing(const std::string& line) {
  const auto closes = [&](engine::Status status) { return line == checksum_.closing_line(steps_, status); };
  if (!std::ranges::any_of(std::array{engine::Status::waiting, engine::Status::running, engine::Status::finished},
                           closes)) {
    throw Damaged(
        fmt::format("it was edited: its closing line does not match the header and {} steps before it", steps_));
  }
  if (next_line()) throw Damaged("it goes on after its closing line");
}

void Reader::refuse_line(const std::exception& fault) {
  if (!next_line()) throw cut();
  throw Damaged(fmt::format("the line of step {} is damaged: {}", steps_ + 1, json_complaint(fault)));
}

Damaged Reader::cut() const {
  return Damaged{fmt::format("it is cut off after step {}: the closing line is missing", steps_)};
}

std::optional<std::string_view> Reader::next_line() {
  while (true) {
    if (const auto line = lines_.next()) {
      if (line->too_long) throw Damaged(fmt::format("a line is longer than {} MiB", limits::line_bytes >> 20));
      return line->text;
    }
    if (drained_) return {};
    std::array<char, 1 << 16> chunk;
    in_.read(chunk.data(), chunk.size());
    if (in_.bad()) throw std::runtime_error("the file could not be read");
    lines_.feed({chunk.data(), static_cast<std::size_t>(in_.gcount())});
    drained_ = in_.eof();
    if (drained_) lines_.feed("\n");
  }
}

}  // namespace fray::replay
