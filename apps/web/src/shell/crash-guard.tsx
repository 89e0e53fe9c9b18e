import { Component, type ReactNode } from 'react';
import { Notice } from '../design/notice';

/** Without it, one fault in drawing leaves a blank page. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Notice tone="bad">
        This page cannot be drawn ({error.message}). Reload it, or use{' '}
        <code>inquest show</code>.
      </Notice>
    );
  }
}
