'use strict';

const { configs } = require('@eslint/js');
const { node, worker } = require('globals');

module.exports = [
  configs.recommended,
  { files: ['*.js'], languageOptions: { sourceType: 'commonjs', globals: node } },
  { files: ['workerd_server.mjs'], languageOptions: { globals: { ...worker, WebSocketPair: 'readonly' } } },
];
