#include "timelines.hpp"

#include <sstream>

#include <fmt/core.h>

#include "export.hpp"
#include "fray/host/watch/replay_catalog.hpp"
#include "fray/replay/format.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

// `file` only labels the text.
replay::TimelinePointer read_timeline(std::istream& in, const std::string& file, const std::string& pack_folder) {
  const auto pack = pack_folder.empty() ? nullptr : content::load_pack(pack_folder);
  replay::TimelinePointer timeline;
  try {
    timeline = replay::read_timeline(in, pack);
  } catch (const std::exception& fault) {
    throw FileError(file, fault.what());
  }
  if (!timeline->warning().empty()) {
    fmt::print(stderr, "{}: warning: {}; {} steps are loaded\n", printable(file), timeline->warning(),
               timeline->steps());
  }
  return timeline;
}

}  // namespace

replay::TimelinePointer load_timeline(const std::string& file, const std::string& pack_folder) {
  std::ifstream in = open_file(file);
  return read_timeline(in, file, pack_folder);
}

replay::TimelinePointer load_timeline(const std::string& file, const std::string& store,
                                      const std::string& pack_folder) {
  if (store.empty()) return load_timeline(file, pack_folder);
  std::istringstream in(stored_recording(store, file));
  return read_timeline(in, file, pack_folder);
}

std::pair<const std::string, replay::TimelinePointer> load_served_recording(const std::string& file,
                                                                            const std::string& pack_folder) {
  replay::TimelinePointer timeline = load_timeline(file, pack_folder);
  replay::Cursor end(timeline);
  end.seek(timeline->steps());
  const replay::Origin& origin = timeline->origin();
  const std::string identity =
      fmt::format("{} {} {}", origin.pack->hash, replay::as_hex(end.battle().digest()), origin.seed);
  return {host::code_of_recording(identity), std::move(timeline)};
}

}  // namespace fray::cli
