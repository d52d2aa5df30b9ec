#include <algorithm>

#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/play.hpp"

namespace fray::client::ui::detail {
namespace {

std::vector<const protocol::Entity*> leaders_for(const Match& match) {
  std::vector<const protocol::Entity*> leaders = teammates(match);
  std::erase_if(leaders, [](const protocol::Entity* hero) { return !hero->alive; });
  return leaders;
}

Page leaders_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Follow whom?"};
    for (const protocol::Entity* leader : leaders_for(play.match())) {
      const Handler follow = [&play, id = leader->id] {
        play.pages.close();
        play.act({.kind = "follow", .target = id});
      };
      form.button(label_of(play.match(), *leader), follow).value = floor_text(play.match().state, leader->cell());
    }
  };
}

}  // namespace

void Play::ping(Cell cell) {
  if (!match().seat) return session.refuse("you are only watching");
  if (!match().has_map()) return session.refuse("this battle has no map to point at");
  session.ask(protocol::request::PingCell{cell});
}

void Play::ping_here() { ping(aim ? aim->cursor() : pointed_at().value_or(viewpoint())); }

void Play::hurry() {
  bool has_asked = false;
  for (int seat = 0; seat < match().state.seats; ++seat) {
    if (!match().can_hurry(seat)) continue;
    session.ask(protocol::request::Hurry{seat});
    has_asked = true;
  }
  if (!has_asked && match().hurries.empty()) session.refuse("no teammate keeps you waiting");
}

void Play::follow() {
  const int aimed_at = aim ? aim->target() : 0;
  aim.reset();
  if (needed_actor() == nullptr) return;
  const std::vector<const protocol::Entity*> leaders = leaders_for(match());
  if (leaders.empty()) return session.refuse("there is nobody to follow");
  const auto chosen =
      leaders.size() == 1 ? leaders.begin() : std::ranges::find(leaders, aimed_at, &protocol::Entity::id);
  if (chosen == leaders.end()) return pages.open(leaders_page(*this));
  act({.kind = "follow", .target = (*chosen)->id});
}

void Play::view_friend() {
  const protocol::Entity* last = aim ? aim->watched() : nullptr;
  aim.reset();
  hovered.reset();
  if (subject() == nullptr || !match().has_map()) return;
  if (const std::optional<Cell> pinged = session.chat.take_unseen_ping(Clock::now())) {
    return aim.emplace(Aim::look(session, subject()->id)).jump_to(*pinged);
  }
  const std::vector<const protocol::Entity*> friends = teammates(match());
  if (friends.empty()) return session.refuse("you have no teammate to look at");
  const auto place = std::ranges::find(friends, last);
  const auto next = place == friends.end() ? friends.begin() : place + 1;
  if (next != friends.end()) aim.emplace(Aim::look(session, subject()->id)).watch(**next);
}

}  // namespace fray::client::ui::detail
