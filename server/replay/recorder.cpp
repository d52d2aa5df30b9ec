#include "fray/replay/recorder.hpp"

namespace fray::replay {

Recorder::Recorder(const Origin& origin, std::string_view match) : battle_(origin.setup()) {
  JsonWriter out(line_);
  out.object([&] {
    out.field("fray", "recording");
    out.field("format", format_version);
    out.field("match", match);
    write_origin_fields(out, origin);
    out.key("pack").object([&] {
      for (const auto& [path, text] : origin.pack->files) out.text_key(path).value(text);
    });
  });
  keep_line();
}

engine::Verdict Recorder::apply(const engine::Input& input) {
  if (const engine::Verdict refusal = battle_.apply(input)) return refusal;
  write_step(line_, ++steps_, input, battle_);
  keep_line();
  return {};
}

std::string Recorder::finish() && {
  text_.append(checksum_.closing_line(steps_, battle_.world().status)) += '\n';
  return std::move(text_);
}

void Recorder::keep_line() {
  checksum_.add(line_);
  text_.append(line_) += '\n';
}

}  // namespace fray::replay
