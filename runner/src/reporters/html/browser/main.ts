import { enableDetails } from './details.ts';
import { enableFilters, enableKeys, enableSorting } from './grid.ts';

const grid = document.querySelector('#grid') as HTMLTableElement;
enableSorting(grid);
enableFilters(grid);
enableKeys(grid);
enableDetails(grid, document.querySelector('dialog') as HTMLDialogElement);
