import css from '@eslint/css';
import js from '@eslint/js';
import globals from 'globals';

export default [
    {files: ['**/*.mjs'], ...js.configs.recommended},
    {
        files: ['**/*.js'],
        // The build joins the page's scripts, so each names in a comment what it takes from the others.
        languageOptions: {sourceType: 'script', globals: globals.browser},
        rules: {
            ...js.configs.recommended.rules,
            'eqeqeq': 'error',
            'prefer-const': 'error',
            'no-restricted-properties': ['error', {property: 'innerHTML', message: 'Text must stay text.'}],
        },
    },
    {
        files: ['**/*.css'],
        language: 'css/css',
        plugins: {css},
        rules: {
            ...css.configs.recommended.rules,
            'css/no-invalid-properties': ['error', {allowUnknownVariables: true}],
            // An older browser loses some polish, and no content.
            'css/use-baseline': 'off',
        },
    },
];
