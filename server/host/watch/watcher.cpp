#include "fray/host/watch/watcher.hpp"

#include "fray/host/match/lines.hpp"
#include "fray/support/text.hpp"
#include "fray/view/teams.hpp"
#include "fray/view/view.hpp"

namespace fray::host {

Watcher::Watcher(ReplayAccess access, const AccountPointer& payer)
    : access_(std::move(access)), memory_(payer), cursor_(access_.timeline) {
  memory_.set(access_.timeline->cursor_bytes());
  memory_.check(Need::going_on);
}

void Watcher::look_as(std::string team) {
  if (team.empty()) team = access_.only_team;
  if (!access_.only_team.empty() && team != access_.only_team) {
    throw protocol::Error(protocol::code::unauthorized, "this server shows a player only their own team's view");
  }
  const std::optional<view::Viewer> viewer = view::team_or_all(cursor_.battle().world(), team);
  if (!viewer) throw protocol::Error(protocol::code::bad_request, unknown_name("team", team, teams()));
  viewer_ = *viewer;
  team_ = std::move(team);
}

void Watcher::renew(ReplayAccess access) {
  if (access.timeline != access_.timeline) cursor_ = replay::Cursor(access.timeline);
  access_ = std::move(access);
  memory_.set(access_.timeline->cursor_bytes());
}

void Watcher::advance(std::string& lines) {
  cursor_.advance();
  if (!view::hears(cursor_.battle(), viewer_)) return;
  append_match_line(lines, "update", access_.code, [&](JsonWriter& out) {
    out.field("rev", ++rev_);
    view::write_events(out.key("events"), cursor_.battle(), viewer_);
  });
}

void Watcher::append_snapshot(std::string& lines) const {
  append_match_line(lines, "snapshot", access_.code, [&](JsonWriter& out) {
    out.field("rev", rev_);
    out.key("players").raw(access_.players);
    view::write_state(out.key("state"), cursor_.battle(), viewer_, access_.timeline->origin().seeded);
  });
}

void Watcher::append_position(std::string& lines) const {
  const replay::Timeline& timeline = *access_.timeline;
  append_match_line(lines, "playback", access_.code, [&](JsonWriter& out) {
    out.field("step", cursor_.step());
    out.field("steps", timeline.steps());
    out.field("tick", cursor_.battle().world().tick);
    out.field("team", team_);
    out.key("teams").array(teams(), [&](std::string_view name) { out.value(name); });
    if (!timeline.warning().empty()) out.field("warning", timeline.warning());
    if (access_.is_live) out.field("live", true);
  });
}

std::vector<std::string_view> Watcher::teams() const {
  if (!access_.only_team.empty()) return {access_.only_team};
  return view::seated_teams(cursor_.battle().world());
}

}  // namespace fray::host
