import { inflateSync, strFromU8, strToU8 } from 'fflate';
import { remember } from '../../model/collections.js';
import type { Packed } from './data.js';

const unpacked = new Map<string, unknown>();

export const unpack = <Value>(packed: Packed<Value>): Value =>
  remember(unpacked, packed, (): unknown =>
    JSON.parse(strFromU8(inflateSync(strToU8(atob(packed), true)))),
  ) as Value;
