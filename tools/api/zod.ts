import {
  array,
  boolean,
  enum as oneOf,
  int,
  literal,
  number,
  object,
  record,
  strictObject,
  string,
  union,
} from 'zod';

/** The part of zod that settings need. All of it would slow the start of every command. */
export const z = {
  array,
  boolean,
  enum: oneOf,
  int,
  literal,
  number,
  object,
  record,
  strictObject,
  string,
  union,
};
