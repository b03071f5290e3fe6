import './style.css';
import '../components/visible-text.ts';
import { render } from 'preact';
import { Shell } from './shell.tsx';

render(<Shell />, document.body);
