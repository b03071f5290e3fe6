import '../../components/visible-text.ts';
import { enableDetails } from './details.tsx';
import { enableFilters, enableKeys, enableSorting } from './grid.ts';

const grid = document.querySelector('#grid') as HTMLTableElement;
enableSorting(grid);
enableFilters(grid);
enableKeys(grid);
enableDetails(grid, document.querySelector('dialog') as HTMLDialogElement);
