// An answer is rows of JSON, which rows.ts describes. Units share headers, so each row is sent once.
#pragma once

#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

/** The items of a JSON list, without the brackets. */
struct Row {
  std::string text;

  Row& raw(std::string_view json) {
    if (!text.empty()) text += ',';
    text += json;
    return *this;
  }

  Row& number(long long value) { return raw(std::to_string(value)); }

  Row& list(const Row& items) {
    raw("[").text.append(items.text) += ']';
    return *this;
  }

  Row& word(std::string_view value) {
    raw("\"");
    for (const char sign : value) {
      if (sign == '"' || sign == '\\') text += '\\';
      text += static_cast<unsigned char>(sign) < ' ' ? ' ' : sign;
    }
    text += '"';
    return *this;
  }
};

inline Row row(std::string_view tag) {
  Row made;
  made.text.reserve(64);
  made.word(tag);
  return made;
}

inline void printLine(const std::string& line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  std::fflush(stdout);
}

class Output {
 public:
  /** Gives the row's number in the answer, by which later rows refer to it. */
  int add(const Row& one) {
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto [found, isNew] = numbers_.try_emplace(one.text, static_cast<int>(numbers_.size()));
    if (isNew) waiting_.list(one);
    return found->second;
  }

  void flush() {
    const std::lock_guard<std::mutex> lock(mutex_);
    printLine("{\"rows\":[" + waiting_.text + "]}");
    waiting_.text.clear();
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, int> numbers_;
  Row waiting_;
};
