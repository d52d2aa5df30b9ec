#include "fray/replay/recorder.hpp"

#include "fray/replay/skill_names.hpp"

namespace fray::replay {

Recorder::Recorder(const Origin& origin, std::string_view match, std::string_view history) : battle_(origin.setup()) {
  JsonWriter out(line_);
  out.object([&] {
    out.field("fray", "recording");
    out.field("format", format_of(battle_.world().setup.rules()));
    out.field("match", match);
    write_origin_fields(out, origin, battle_);
    if (!history.empty()) out.key("history").raw(history);
    out.key("pack").object([&] {
      for (const auto& [path, text] : origin.pack->files) out.text_key(path).value(text);
    });
  });
  keep_line();
}

engine::Verdict Recorder::apply(const engine::Input& input, std::optional<engine::Facts> recorded) {
  const std::vector<std::string> skills = skills_in(input, battle_.world());
  if (engine::Verdict refusal = battle_.apply(input, std::move(recorded))) return refusal;
  write_step(line_, ++steps_, input, skills, battle_);
  keep_line();
  return {};
}

std::string Recorder::finish() && {
  text_.append(checksum_.closing_line(steps_, battle_.world().phase)) += '\n';
  return std::move(text_);
}

void Recorder::keep_line() {
  checksum_.add(line_);
  text_.append(line_) += '\n';
}

}  // namespace fray::replay
