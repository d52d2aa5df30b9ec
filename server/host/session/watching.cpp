#include "fray/host/match/lines.hpp"
#include "fray/host/session/session.hpp"
#include "fray/host/watch/fork.hpp"
#include "fray/host/watch/work.hpp"

// How a session watches a recording. No match is involved: the steps are played on the session's own loop.
namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;
namespace request = protocol::request;

void show_position(const Job& job, const Watcher& watcher, std::string lines) {
  watcher.append_position(lines);
  job.reply({std::move(lines) + ok_line(job.id)});
}

void show_step(const Job& job, const std::shared_ptr<Watcher>& watcher, std::int64_t step) {
  work_on(
      job, watcher->access().code, [watcher, step] { return watcher->cursor().approach(step); },
      [job, watcher] {
        std::string lines;
        watcher->append_snapshot(lines);
        show_position(job, *watcher, std::move(lines));
      });
}

}  // namespace

void Session::handle(const std::string& id, const request::Watch& watch) {
  const std::string match = watch.match ? admit_to(*watch.match) : host_.replays().only_code();
  account().admit_watcher(loop().now());
  // The job keeps this session alive.
  host_.replays().open(match, player_->id, open_job(id), [this, watch](const Job& job, ReplayAccess access) {
    std::shared_ptr<Watcher> watcher;
    try {
      watcher = std::make_shared<Watcher>(std::move(access), share()->account());
      watcher->look_as(watch.team.value_or(""));
    } catch (const Error& error) {
      return job.reply(job.refuse(error));
    }
    stop_following();
    watcher_ = watcher;
    show_step(job, watcher, watch.step.value_or(0));
  });
}

void Session::handle(const std::string& id, const request::Seek& seek) {
  const std::int64_t step = seek.step.value_or(watcher()->cursor().step());
  if (seek.team) watcher_->look_as(*seek.team);
  show_step(open_job(id), watcher_, step);
}

void Session::handle(const std::string& id, const request::Step& step) {
  const int count =
      std::min(step.count.value_or(step.until_tick ? limits::steps_watched_at_once : 1), limits::steps_watched_at_once);
  const std::int64_t last = watcher()->cursor().step() + count;
  const auto lines = std::make_shared<std::string>();
  const auto advance = [watcher = watcher_, lines, last, until_tick = step.until_tick] {
    const replay::Cursor& cursor = watcher->cursor();
    if (cursor.at_end() || cursor.step() == last || lines->size() >= limits::recording_part_bytes) return false;
    if (until_tick && cursor.battle().world().tick >= *until_tick) return false;
    watcher->advance(*lines);
    return true;
  };
  const Job job = open_job(id);
  work_on(job, watcher_->access().code, advance,
          [job, watcher = watcher_, lines] { show_position(job, *watcher, std::move(*lines)); });
}

void Session::handle(const std::string& id, const request::Fork& wanted) {
  const Settings& settings = host_.settings();
  if (settings.locks.create || settings.locks.seeds) {
    throw Error(code::unauthorized, "this server does not let players fork matches");
  }
  const ReplayAccess& access = watcher()->access();
  if (!access.only_team.empty()) throw Error(code::unauthorized, "this server does not let players fork matches");
  // A fork keeps its pack, and so would keep a withdrawn scenario alive.
  if (!access.is_from_file) host_.successor(access.timeline->origin());
  const Fork fork(*watcher_, wanted, *player_, settings.served_recordings.is_private);
  account().check_storing(Need::something_new, loop().now(), fork.stored_bytes());
  account().admit_match(loop().now(), fork.weight());
  fork.start(host_, open_job(id));
}

const std::shared_ptr<Watcher>& Session::watcher() const {
  if (!watcher_) throw Error(code::bad_request, "watch a recording first");
  return watcher_;
}

}  // namespace fray::host
