// The names and the directives of a file, from the compiler's tokens. Dead branches have them too.
#pragma once

#include "unit.hpp"

struct Lexeme {
  TokenKind kind;
  unsigned start;
  std::string_view text;
  bool startsLine;

  unsigned end() const { return start + static_cast<unsigned>(text.size()); }
};

/** A name that the preprocessor leaves no record of, and that may mean a macro. */
struct Quoted {
  unsigned offset;
  std::string name;
  bool isCalled;
};

/** By the offset of the name that a `#define` or an `#undef` is about. */
using QuotedNames = std::unordered_map<unsigned, std::vector<Quoted>>;

inline bool hasLineBreak(std::string_view gap) {
  bool isJoined = false;
  for (size_t at = 0; at < gap.size(); at++) {
    const char sign = gap[at];
    if (sign == '\\') isJoined = true;
    if (sign != '\n' && (sign != '\r' || gap.substr(at + 1, 1) == "\n")) continue;
    if (!isJoined) return true;
    isJoined = false;
  }
  return false;
}

inline std::vector<Lexeme> lex(Unit& unit, const File& file) {
  const auto at = [&](size_t offset) {
    return clang_getLocationForOffset(unit.handle, file.handle, static_cast<unsigned>(offset));
  };
  Token* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit.handle, clang_getRange(at(0), at(file.text.size())), &tokens, &count);
  std::vector<Lexeme> lexemes;
  unsigned last = 0;
  bool startsLine = true;
  for (unsigned index = 0; index < count; index++) {
    const Range extent = clang_getTokenExtent(unit.handle, tokens[index]);
    unsigned start = unit.placeOf(clang_getRangeStart(extent)).offset;
    const unsigned end = start + extent.end - extent.begin;
    startsLine = startsLine || hasLineBreak(file.text.substr(last, start - last));
    last = end;
    // A token takes in the backslash and the line break before it.
    if (file.text.substr(start, 2) == "\\\n" || file.text.substr(start, 2) == "\\\r")
      start = static_cast<unsigned>(file.text.find_first_not_of("\\\r\n", start));
    const TokenKind kind = clang_getTokenKind(tokens[index]);
    if (kind == TokenKind::Comment || start >= end) continue;
    lexemes.push_back({kind, start, file.text.substr(start, end - start), startsLine});
    startsLine = false;
  }
  clang_disposeTokens(unit.handle, tokens, count);
  return lexemes;
}

class Scanner {
 public:
  Scanner(Unit& unit, const File& file) : output_(unit.output), file_(file), all_(lex(unit, file)) {}

  QuotedNames run() {
    for (size_t at = 0; at < all_.size();) {
      at = all_[at].startsLine && all_[at].text == "#" ? directive(at) : code(at, all_.size(), "code");
    }
    output_.add(row("names").number(file_.id).list(names_));
    return std::move(quoted_);
  }

 private:
  std::string_view textAt(size_t at) const { return at < all_.size() ? all_[at].text : ""; }

  /** The words of an attribute, and those that are keywords only in their place, are no names. */
  size_t code(size_t at, size_t end, std::string_view context) {
    const std::string_view text = all_[at].text;
    const bool isBracketed = text == "[" && textAt(at + 1) == "[";
    const bool isQuery = text.substr(0, 6) == "__has_" || text == "__attribute__" || text == "__declspec";
    if (isBracketed || (isQuery && textAt(at + 1) == "(")) {
      int depth = 0;
      for (at += isBracketed ? 0 : 1; at < end; at++) {
        depth += textAt(at) == "(" || textAt(at) == "[" ? 1 : 0;
        depth -= textAt(at) == ")" || textAt(at) == "]" ? 1 : 0;
        if (depth == 0) break;
      }
      return at + 1;
    }
    const bool isKeyword = text == "defined" || text == "override" || text == "final" || text == "_Pragma" ||
                           text.substr(0, 5) == "__VA_";
    if (all_[at].kind == TokenKind::Identifier && !isKeyword) names_.number(all_[at].start).word(context);
    return at + 1;
  }

  size_t directive(size_t start) {
    size_t end = start + 1;
    while (end < all_.size() && !all_[end].startsLine) end++;
    const std::string_view name = start + 1 < end ? textAt(start + 1) : "";
    const size_t first = start + 2;
    const unsigned rest = first < end ? all_[first].start : all_[end - 1].end();
    output_.add(rowAt("directive", {&file_, all_[start].start}).number(all_[end - 1].end()).word(name).number(rest));
    if (first >= end) return end;
    if (name == "define") {
      define(first, end);
    } else if (name == "undef" || name.substr(0, 2) == "if" || name.substr(0, 4) == "elif") {
      for (size_t at = first; at < end;) at = code(at, end, "condition");
      if (name == "undef") quoted_[all_[first].start].push_back({all_[first].start, std::string(textAt(first)), true});
    }
    return end;
  }

  void define(size_t first, size_t end) {
    const Lexeme& macro = all_[first];
    names_.number(macro.start).word("condition");
    std::unordered_map<std::string_view, unsigned> parameters;
    size_t at = first + 1;
    if (at < end && textAt(at) == "(" && all_[at].start == macro.end()) {
      for (; at < end && textAt(at) != ")"; at++) {
        if (isWordSign(all_[at].text[0])) parameters.emplace(all_[at].text, all_[at].start);
      }
    }
    for (const auto& [name, offset] : parameters) {
      output_.add(rowAt("parameter", {&file_, offset}).number(offset).word(macro.text));
    }
    for (size_t next = at; at < end; at++) {
      const Lexeme& one = all_[at];
      if (const auto found = parameters.find(one.text); found != parameters.end()) {
        output_.add(rowAt("parameter", {&file_, one.start}).number(found->second).word(macro.text));
      } else if (at >= next && textAt(at - 1) != "##" && textAt(at + 1) != "##") {
        next = code(at, end, "macro");
        if (one.kind == TokenKind::Identifier && one.text != macro.text)
          quoted_[macro.start].push_back({one.start, std::string(one.text), at + 1 < end && textAt(at + 1) == "("});
      }
    }
  }

  Output& output_;
  const File& file_;
  std::vector<Lexeme> all_;
  Row names_;
  QuotedNames quoted_;
};
