#include <algorithm>

#include <fmt/format.h>

#include "fray/client/ui/detail/lobby.hpp"

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;

constexpr std::ptrdiff_t chat_lines_shown = 3;

const protocol::Entity* actor_in(const Match& match, std::optional<int> seat) {
  const auto found = std::ranges::find(match.state.entities, seat, &protocol::Entity::seat);
  return !seat || found == match.state.entities.end() ? nullptr : &*found;
}

void add_seats(Form& form, const Match& match) {
  form.heading("Seats");
  for (int seat = 0; seat < match.state.seats; ++seat) {
    const bool is_taken =
        std::ranges::count(match.players, seat, &protocol::Player::seat) > 0 || match.control_of(seat) == "bot";
    const protocol::Entity* actor = actor_in(match, seat);
    form.fact(fmt::format("{}. {}{}", seat + 1, is_taken ? seat_name(match, seat) : "(free)",
                          match.seat == seat ? " (you)" : ""),
              actor != nullptr ? "team " + actor->team : "");
  }
}

void add_classes(Form& form, Session& session, const protocol::ScenarioInfo& scenario) {
  if (!scenario.classes.empty()) form.heading("Class");
  for (const protocol::ClassInfo& one : scenario.classes) {
    const std::string& name = one.name;
    const Handler choose = [&session, name] {
      session.ask(request::ChooseClass{name},
                  [&session, name](const protocol::message::Ok& /*ok*/) { session.hero = name; });
    };
    Row& row = form.button(capitalised(title_or(one.title, name)), choose);
    row.value = name == session.hero ? "chosen" : "";
    row.description = one.description;
  }
}

void add_starts(Form& form, Session& session, const protocol::ScenarioInfo* scenario) {
  if (scenario != nullptr && scenario->min_seats < scenario->seats) {
    form.button(
            "Start now", [&session] { session.ask(request::Start{}); }, U's')
        .description = scenario->late_join ? "Others may still join later." : "The free seats stay empty.";
  }
  form.button(
          "Add bots and start", [&session] { session.ask(request::Start{.bots = true}); }, U'b')
      .description = "Bots take the free seats.";
}

}  // namespace

Page waiting_room_page(Session& session, Pages& pages) {
  return [&session, &pages, chosen = 0](Form& form) mutable {
    const Match& match = session.match();
    const protocol::ScenarioInfo* scenario = session.scenario(match.state.scenario);
    form.menu.kind = Menu::Kind::waiting_room;
    form.menu.title = {capitalised(match.state.title)};
    form.say("Waiting for players. The code is " + match.code + '.', Tone::notice);
    form.say(fmt::format("A friend joins with --connect {} --join {}", session.settings.address, match.code));
    const std::deque<Sentence>& log = session.feed.log();
    form.menu.text.insert(form.menu.text.end(), log.end() - std::min(std::ssize(log), chat_lines_shown), log.end());
    if (match.seat) {
      add_starts(form, session, scenario);
      if (scenario != nullptr) add_classes(form, session, *scenario);
    } else {
      const auto hero = pick_class(form, scenario, chosen);
      form.button("Take a seat", [&session, &match, hero] { session.enter(request::Join{match.code, hero}); }, U's');
    }
    add_seats(form, match);
    form.on(key::chat, "chat", [&] { pages.open(chat_page(session, pages)); });
    form.on(key::escape, "leave", [&session] { session.leave(); });
  };
}

Page chat_page(Session& session, Pages& pages) {
  return [&session, &pages, text = std::string()](Form& form) mutable {
    form.menu.title = {"Chat"};
    form.field("Say", text, [&] {
      if (!text.empty()) session.ask(request::Chat{text});
      pages.close();
    });
  };
}

}  // namespace fray::client::ui::detail
