import { test } from 'node:test';
import { testLanguage } from 'nx-fixture-oracle/language';
import recipe from './index.js';

testLanguage(recipe, new URL('cases', import.meta.url), (name, run) => void test(name, run));
