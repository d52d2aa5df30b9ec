#pragma once

#include "fray/client/geometry.hpp"
#include "fray/client/ui/detail/session.hpp"
#include "fray/client/ui/detail/things.hpp"

namespace fray::client::ui::detail {

// An action that still needs a target, a cell or a direction, and where it points so far. Looking is one too.
// Where it may point comes from `legal` or, out of turn, from previews. What it would do comes from previews.
class Aim {
 public:
  // It starts at the nearest likely target.
  Aim(const Session& session, int user, protocol::Action action, protocol::Ability ability);
  static Aim look(const Session& session, int user);

  void steer(std::string_view dir);
  void next_target(int by);
  void point_at(Cell cell);
  void point_at(const protocol::Entity& entity);
  // For looking. Both move the view too, to any floor; it then goes where a watched actor goes.
  void jump_to(Cell cell);
  void watch(const protocol::Entity& entity);

  // Empty while it needs an actor and points at none.
  std::optional<protocol::Action> aimed() const;
  // Whether the server is known to refuse it as it is aimed.
  bool is_refused() const;
  // The question about every aim.
  Question question() const { return {action_, /*every_aim=*/true}; }
  // What Tab goes through: on a map, nearest first.
  std::vector<const protocol::Entity*> targets() const;
  std::vector<Cell> range() const;
  Cell cursor() const;
  // What the camera shows while looking. The pointer moves the cursor, but not this.
  Cell centre() const;
  // Null unless `watch` has named one that is still there.
  const protocol::Entity* watched() const;

  // False once the user has gone.
  bool is_possible() const;
  bool is_look() const { return action_.kind == "travel"; }
  bool needs_actor() const { return !is_look() && !is_aimed_at_ground(match(), ability_); }
  // The entity that it points at, or 0.
  int target() const { return target_; }
  const protocol::Action& action() const { return action_; }
  const protocol::Ability& ability() const { return ability_; }

 private:
  const protocol::Entity& user() const;
  // Nearest first.
  std::vector<const protocol::Entity*> entities_where(const std::function<bool(const protocol::Entity&)>& fits) const;
  void step_through(const std::vector<const protocol::Entity*>& all, int by);
  // Each legal aim, as far as it is known.
  std::vector<const protocol::Action*> ways() const;

  const Match& match() const { return session_->match(); }

  const Session* session_;
  int user_;
  protocol::Action action_;
  protocol::Ability ability_;
  Cell cursor_{};
  Cell centre_{};
  int watched_ = 0;
  std::string dir_ = "n";
  int target_ = 0;
};

}  // namespace fray::client::ui::detail
