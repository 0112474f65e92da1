// What the shrinker can cut out of a file.
#pragma once

#include "entities.hpp"
#include "lexer.hpp"

inline void addStatements(Unit& unit, const File& file, Cursor parent, bool isList) {
  forChildren(parent, [&](Cursor child) {
    const Kind kind = child.kind;
    const Range extent = clang_getCursorExtent(child);
    const Place start = unit.expansionOf(clang_getRangeStart(extent));
    if (start.file != &file || clang_isPreprocessing(kind) != 0) return;
    const Place end = unit.placeOf(clang_getRangeEnd(extent));
    const bool isStatement = parent.kind == Kind::Block || (clang_isDeclaration(kind) != 0 && !isParameter(kind));
    if (isList && isStatement && end.file == &file) {
      const std::string_view next = end.after(0);
      const bool hasEnding = next.substr(0, 1) == ";" || (kind == Kind::EnumConstant && next.substr(0, 1) == ",");
      const size_t last = hasEnding ? file.text.size() - next.size() + 1 : end.offset;
      unit.output.add(rowAt("statement", start).number(static_cast<long long>(last)));
    }
    const bool isGroup = kind == Kind::Namespace || kind == Kind::LinkageSpec || kind == Kind::UnexposedDecl;
    addStatements(unit, file, child, isGroup || kind == Kind::Block || isClass(kind));
  });
}

inline void addOutline(Unit& unit, const File& file) {
  addStatements(unit, file, clang_getTranslationUnitCursor(unit.handle), true);
  std::string shape;
  for (const Lexeme& one : lex(unit, file)) {
    shape += one.kind == TokenKind::Identifier ? "n" : one.kind == TokenKind::Literal ? "0" : one.text;
    shape += ' ';
  }
  unit.output.add(row("shape").word(shape));
}
