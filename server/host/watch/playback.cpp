#include "fray/host/watch/playback.hpp"

#include <algorithm>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/watch/work.hpp"

namespace fray::host {
namespace {

void answer_with_position(const Job& request, const Watcher& watcher, std::string lines) {
  watcher.append_position(lines);
  request.reply({std::move(lines) + ok_line(request.id)});
}

}  // namespace

void show_step(const Job& request, const WatcherPointer& watcher, std::int64_t step) {
  const auto approach = [watcher, step] { return watcher->cursor().approach(step); };
  work_on(request, watcher->access().code, approach, [request, watcher] {
    std::string lines;
    watcher->append_snapshot(lines);
    answer_with_position(request, *watcher, std::move(lines));
  });
}

void play_steps(const Job& request, const WatcherPointer& watcher, const protocol::request::Step& wanted) {
  const int count = wanted.count.value_or(wanted.until_tick ? limits::steps_watched_at_once : 1);
  const std::int64_t last = watcher->cursor().step() + std::min(count, limits::steps_watched_at_once);
  const auto lines = std::make_shared<std::string>();
  const auto advance = [watcher, lines, last, until_tick = wanted.until_tick] {
    const replay::Cursor& cursor = watcher->cursor();
    if (cursor.at_end() || cursor.step() == last || lines->size() >= limits::recording_part_bytes) return false;
    if (until_tick && cursor.battle().world().tick >= *until_tick) return false;
    watcher->advance(*lines);
    return true;
  };
  work_on(request, watcher->access().code, advance,
          [request, watcher, lines] { answer_with_position(request, *watcher, std::move(*lines)); });
}

void play_new_steps(const Job& request, const WatcherPointer& watcher, ReplayAccess access,
                    const protocol::request::Step& wanted) {
  const auto approach = [watcher, step = watcher->cursor().step()] { return watcher->cursor().approach(step); };
  watcher->renew(std::move(access));
  work_on(request, watcher->access().code, approach,
          [request, watcher, wanted] { play_steps(request, watcher, wanted); });
}

}  // namespace fray::host
