#pragma once

#include "fray/client/client.hpp"
#include "fray/client/ui/detail/clocks.hpp"

namespace fray::client::ui::detail {

struct Question {
  protocol::Action action;
  bool every_aim = false;

  friend bool operator==(const Question&, const Question&) = default;
};

// What the server has said that actions would do. It is told afresh what is wanted after every change, so a question
// that nobody wants any more is never sent, and a command has at most two ahead of it.
class Previews {
 public:
  struct Reply {
    Question question;
    // Empty if it was refused.
    std::vector<protocol::Preview> previews;
    std::string refusal;
    // Of the match, as the reply came.
    std::int64_t changes = 0;
    bool paused = false;
    Clock::time_point heard;
  };

  // Drops the replies that are out of date, but for those to `kept`, which show until they are replaced.
  void forget_outdated(const Match& match, const std::vector<Question>& kept);
  // Sends the first of them that has no current reply, if there is room on the link.
  void ask(Client& client, const std::vector<Question>& wanted);

  // These are null until the server has answered, and last until the next call that is not const.
  const Reply* reply_to(const Question& question) const;
  // For an action with its aim, from the reply for every aim or for that one.
  const protocol::Preview* of(const protocol::Action& action) const;
  // Empty unless it is known to be refused.
  std::string refusal_of(const Question& question) const;

  bool is_busy() const { return !in_flight_.empty(); }

 private:
  void hear(const Match& match, const Question& question, const Answer& answer);

  std::vector<Reply> replies_;
  std::vector<Question> in_flight_;
  Clock::time_point not_before_;
};

bool is_current(const Previews::Reply& reply, const Match& match);
bool has_same_aim(const protocol::Action& one, const protocol::Action& other);

}  // namespace fray::client::ui::detail
